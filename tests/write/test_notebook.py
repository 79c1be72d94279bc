import shutil
from pathlib import Path

import nbformat
import networkx as nx
from nbclient import NotebookClient

from extractor import extract_file

ROOT = Path(__file__).parents[2]


def test_the_example_notebook_runs(tmp_path):
    for name in ("fixtures/pages", "fixtures/site"):
        shutil.copytree(ROOT / name, tmp_path / name)
    folder = tmp_path / "examples"
    folder.mkdir()
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": folder}}).execute()

    profile = extract_file(ROOT / "fixtures/pages/homepage.txt")
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert shown[0]["text/plain"].startswith("<Profile")
    assert profile.person.name in shown[0]["text/html"]
    assert (folder / "output/papers.bib").read_text("utf-8").count("\n}\n") == len(profile.publications) > 0
    assert nx.read_graphml(folder / "output/coauthors.graphml").number_of_edges() > 0
