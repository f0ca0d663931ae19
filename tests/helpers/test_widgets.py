import base64
import re

from matplotlib.figure import Figure

from helpers.widgets import Slider, explore


def test_a_step_draws_the_new_frame_and_leaves_nothing_of_the_old():
    ax = Figure().subplots()

    def draw(slope):
        ax.plot([0, 1], [0, slope], color="black")
        return f"slope < {slope}"

    slider, picture, reading = explore(ax, draw, slope=Slider("Slope", 0, 5, 0.5, 1.0)).live.children
    first = bytes(picture.value)
    slider.value = 3.0
    assert bytes(picture.value) != first
    assert "slope &lt; 3.0" in reading.value
    slider.value = 1.0
    assert bytes(picture.value) == first


def test_the_still_holds_the_first_frame_and_only_its_own_live_widget_hides_it():
    def explorer(label):
        ax = Figure().subfigures(1, 2)[0].subplots()
        return explore(ax, lambda slope: f"slope < {slope}", slope=Slider(label, 0, 5, 0.5, 1.0))

    ours, other = explorer("Slope"), explorer("Gradient")
    _, picture, reading = ours.live.children
    still = ours.still["text/html"]
    assert base64.b64encode(picture.value).decode() in still
    assert "<p>slope &lt; 1.0</p>" in still
    hidden = re.search(r"\.(\S+) {display: none}", reading.value)[1]
    assert hidden in still
    assert hidden not in other.still["text/html"]
