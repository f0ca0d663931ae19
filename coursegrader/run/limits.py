"""The limits on student code, and what a student is told on passing one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    confine: bool
    seconds: float
    memory_mb: int
    files_mb: int
    files: int
    output_mb: int
    processes: int

    def explain(self, reason: str) -> str:
        return {
            "time": f"ran for more than {self.seconds:g} seconds. Look for a loop that never ends.",
            "memory": f"needed more than {self.memory_mb:,} MB of memory. Look for a list or array that keeps growing.",
            "files": f"wrote more than {self.files_mb} MB or {self.files:,} files, or held too many open.",
            "output": f"printed more than {self.output_mb} MB. Look for a `print` in a loop that never ends.",
            "processes": "started too many processes, or left a thread running.",
        }.get(reason, "crashed or ended Python itself.")
