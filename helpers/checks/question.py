"""A multiple-choice question."""

from typing import Any

from helpers.checks import slips
from helpers.checks.attempt import Attempt, Call
from helpers.checks.cases import Case
from helpers.checks.code import loose_texts
from helpers.checks.tables import Table
from helpers.checks.verdict import Cause, Status, Verdict


class Question(Table):
    """Without its hidden lines it confirms only the form of the answer."""

    def __init__(self, name: str, *, points: float = 1, section: str = "", options: str = "abcd") -> None:
        super().__init__(name, points=points, section=section)
        self.options = list(options)
        self.keys: list[str] = []
        self.explanations: dict[str, str] = {}

    def right(self, option: str, explanation: str) -> None:
        self.keys.append(option)
        self.explanations[option] = explanation

    def wrong(self, option: str, explanation: str) -> None:
        self.explanations[option] = explanation

    def calls(self) -> list[Call]:
        return [{"arguments": {}}]

    def judge(self, tried: Attempt) -> Verdict:
        choice = _letter(tried.outcomes[0].text) if len(tried.outcomes) == 1 else ""
        if choice not in self.options:
            return self._no_choice(tried)
        if not self.keys:
            message = f"Your answer, ({choice}), has the right form. Whether it is correct is decided in grading."
            return Verdict(Status.RIGHT, self.points, message)
        message = f"You chose ({choice}). {self.explanations.get(choice, '')}".strip()
        if choice in self.keys:
            return Verdict(Status.RIGHT, self.points, message)
        return Verdict(Status.WRONG, 0, message, f"option_{choice}", self.section)

    def try_live(self, namespace: dict[str, Any]) -> Verdict:
        verdict = super().try_live(namespace)
        history = namespace.get("_ih", [])
        is_unanswered = verdict.status == Status.BLANK or verdict.cause == Cause.UNDEFINED
        if is_unanswered and len(history) > 1:
            return self._loose_letter(history[-2]) or verdict
        return verdict

    def _loose_letter(self, source: str) -> Verdict | None:
        for letter in map(_letter, loose_texts(source)):
            if letter in self.options:
                message = (
                    f"Your cell has the letter {letter}, but `{self.name}` does not return it. "
                    f'Write `return "{letter}"`, with the quotes, as the body of `def {self.name}():`.'
                )
                return Verdict(Status.WRONG, 0, message, Cause.NO_RETURN)
        return None

    def _no_choice(self, tried: Attempt) -> Verdict:
        if loose := self._loose_letter(tried.source):
            return loose
        if not tried.defined:
            message = f"`{self.name}` is not defined. Its cell must run, and define a function that returns a letter."
            return Verdict(Status.WRONG, 0, message, Cause.UNDEFINED)
        if tried.is_function:
            cases = [Case({})]
            if verdict := slips.unusable(self.name, tried, cases) or slips.crashed(self.name, tried, cases):
                return verdict
        letters = ", ".join(f'`"{option}"`' for option in self.options)
        message = f"`{self.name}` should return one letter, in quotes: one of {letters}."
        return Verdict(Status.WRONG, 0, message, Cause.FORM)


def _letter(text: str) -> str:
    return text.strip(" \n().").lower()
