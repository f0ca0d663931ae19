"""How this course's checks send a student back to the text."""


def pointer(section: str) -> str:
    lesson = section.partition(".")[0]
    return f"See section {section} of lesson {lesson}."
