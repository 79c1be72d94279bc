"""JSON: the records as one array, each on a line of its own."""

from extractor.records import Profile
from extractor.write.jsonl import record_line
from extractor.write.output import Writer


class JsonWriter(Writer):
    def start(self) -> None:
        self._separator = "\n"
        self.output.write("[")

    def add(self, profile: Profile) -> None:
        self.output.write(self._separator + record_line(profile, include_text=self.options.include_text).rstrip("\n"))
        self._separator = ",\n"

    def close(self) -> None:
        self.output.write("\n]\n")


WRITER = JsonWriter
