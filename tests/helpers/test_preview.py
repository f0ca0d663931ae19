import matplotlib.pyplot as plt
import pytest

from helpers import preview as module
from helpers.preview import preview


@pytest.fixture
def shown(monkeypatch):
    texts = []
    monkeypatch.setattr(module, "display", lambda bundle, raw: texts.append(bundle["text/plain"]))
    yield texts
    plt.close("all")


def test_a_block_that_works_keeps_its_figure_and_adds_nothing(shown):
    with preview():
        figure = plt.figure()
    assert plt.fignum_exists(figure.number)
    assert shown == []


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("raise NotImplementedError", "once the steps above are done"),
        ("fits.round(3)", "It needs `fits`"),
        ("{}['mu']", "KeyError: 'mu'"),
    ],
)
def test_an_error_becomes_a_notice_and_only_its_own_figure_is_closed(shown, code, said):
    earlier = plt.figure()
    with preview():
        half_drawn = plt.figure()
        exec(code, {})
    assert said in shown[0]
    assert plt.fignum_exists(earlier.number)
    assert not plt.fignum_exists(half_drawn.number)


def test_an_interrupt_still_stops_the_cell(shown):
    with pytest.raises(KeyboardInterrupt), preview():
        raise KeyboardInterrupt
