"""Each assignment, read once for all the tests."""

from functools import cache

from coursegrader.authoring.exercises import read_exercises


@cache
def exercises_of(path):
    return read_exercises(path)[1]
