"""The co-author network as GraphML, for Gephi and networkx."""

from collections.abc import Mapping
from html import escape

from extractor.people.network import Network
from extractor.records import Profile
from extractor.write.output import Writer, one_line

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="papers" for="node" attr.name="papers" attr.type="int"/>
  <key id="is_owner" for="node" attr.name="is_owner" attr.type="boolean"/>
  <key id="source_id" for="node" attr.name="source_id" attr.type="string"/>
  <key id="orcid" for="node" attr.name="orcid" attr.type="string"/>
  <key id="employer" for="node" attr.name="employer" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="int"/>
  <key id="first_year" for="edge" attr.name="first_year" attr.type="int"/>
  <key id="last_year" for="edge" attr.name="last_year" attr.type="int"/>
  <graph id="coauthors" edgedefault="undirected">
"""


def _data(values: Mapping[str, object]) -> str:
    return "".join(f'<data key="{key}">{escape(one_line(str(value)))}</data>' for key, value in values.items() if value)


class GraphmlWriter(Writer):
    def start(self) -> None:
        self._network = Network()

    def add(self, profile: Profile) -> None:
        self._network.add(profile)

    def close(self) -> None:
        write = self.output.write
        write(_HEAD)
        for number, node, papers in self._network.nodes():
            values = {
                "label": node.name,
                "papers": str(papers),
                "is_owner": "true" if node.source_ids else "false",
                "source_id": "; ".join(dict.fromkeys(node.source_ids)),
                "orcid": node.orcid,
                "employer": node.employer,
            }
            write(f'    <node id="n{number}">{_data(values)}</node>\n')
        for (first, second), edge in self._network.edges().items():
            numbers = {"weight": edge.weight, "first_year": edge.first_year, "last_year": edge.last_year}
            write(f'    <edge source="n{first}" target="n{second}">{_data(numbers)}</edge>\n')
        write("  </graph>\n</graphml>\n")


WRITER = GraphmlWriter
