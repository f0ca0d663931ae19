"""What an instructor is told when the grading machine, not the work, may have cost points."""

from coursegrader.model.master import Master
from coursegrader.run.terms import Kind, Lack

_CAUSES = {
    Kind.PACKAGE: (
        "the module `{}`, which was not handed in and is not among the grader's libraries. "
        "If it is a package, install it (not as editable), list it in c.Course.packages and grade again"
    ),
    Kind.VERSION: (
        "`{}`, which older versions of its library have and the grader's does not. "
        "Mark it by hand, or grade with the older version"
    ),
    Kind.BROKEN_IMPORT: "an import that fails on this machine: `{}`. Mend the library or module and grade again",
    Kind.DENIED: (
        "a file or a system call that student code is not given here ({}). "
        "Put a file that students should have in a folder of c.Course.data and grade again, or mark it by hand"
    ),
    Kind.KILLED: (
        "a process that the system killed, as it does when memory runs out. Lower c.Grading.workers and grade again"
    ),
    Kind.NETWORK: "the network, which student code is not given. Mark it by hand",
    Kind.RESOURCES: (
        "more of this machine than was free ({}). Make room, or set TMPDIR to a larger disk, and grade again"
    ),
}


def describe_holds(master: Master, lacks: dict[str, Lack]) -> list[str]:
    """One hold for each cause, given what each exercise or test that lost points lacked."""
    victims: dict[Lack, list[str]] = {}
    for slot in master.slots:
        lack = lacks.get(slot.name)
        if lack and lack.kind != Kind.OWN:
            victims.setdefault(lack, []).append(f"`{slot.label}`")
    return [
        f"{', '.join(names)} needed {_CAUSES[lack.kind].format(lack.subject[:200])}. "
        f"`course accept {master.assignment} STUDENT` lets the score stand, with any mark given in Formgrader."
        for lack, names in victims.items()
    ]
