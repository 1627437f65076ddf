"""What a page offers. Code and templates ask for these, and never for the page's name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from playground.engine.workspace import OWN
from playground.scene.scene import Scene

OWN_FIGURE = ("3d", "lift", "tune", "solution", "pins", "run")
"""The panels that leave no room for the hinge plot."""
NEED_C = ("", "solution", "lift", "tune", "weights")
"""The panels that mean nothing for a one-class fit."""


@dataclass(frozen=True, kw_only=True)
class Page:
    name: str
    title: str
    path: str
    workspace: str = OWN
    layout: str = ""
    """Words that the style sheets find in `data-layout`."""
    as_fitted: Callable[[Scene], Scene] = Scene.straight
    """Gives the scene the kernel that this page fits it with."""
    opens_on: str = ""
    """The data set for someone who has edited nothing, if the page has a preference."""
    chooses_kernel: str = ""
    """A visit gives this kernel to a scene that has none, and other pages then follow it."""
    tabs: Mapping[str, str] = field(default_factory=dict)
    """The title of each panel that it offers. The one named "" is open at first."""
    tabs_in_view: int = 1
    """The rest are in a menu. With none in view there is no menu either, and the scene opens a panel."""
    tools: Callable[[Scene], list[str] | None] = lambda _: None
    """The canvas's tools, with the one in hand first. None for all of them."""
    withholds: Callable[[Scene], bool] = lambda _: False
    """Nothing is fitted, so that no part of a frame or a download can give an answer away."""
    invites: bool = False
    """It asks for a click, until the first edit."""
    has_layers: bool = False
    """The probe, the choice of layers, and the hinge plot."""
    has_other_lines: bool = False
    """Your line, the pin and logistic regression."""
    has_steps: bool = False
    """Keys turn the steps, and the step decides which tools are out."""
    varies_gamma: bool = False
    """Its first chart can be against γ in place of C."""
    trains: bool = False
    """It shows an algorithm's step, if the scene names one."""
    imports_files: bool = False
    can_present: bool = True
    caption_offers: tuple[str, ...] = ("set", "load", "pick")
    """The kinds of edit that the caption may offer as a next step."""

    def shown(self, scene: Scene) -> Scene:
        """A page leaves out what it has no control for. The workspace's scene keeps it."""
        scene = self.as_fitted(scene)
        if scene.panel not in self.tabs or (scene.panel in NEED_C and "C" not in scene.parameters):
            scene = replace(scene, panel="")
        if scene.panel or not {"C", "gamma"} <= set(scene.parameters) or not self.varies_gamma:
            scene = replace(scene, against="C")
        scene = scene if self.trains else replace(scene, method="")
        if not self.has_other_lines:
            scene = replace(scene, line=None, pin=None, show=scene.show - {"logistic", "losses"})
        if not self.has_layers:
            scene = replace(scene, resample="", show=scene.show | {"fit"})
            is_landmark = scene.kernel == "lifted" and scene.features.has_landmark
            scene = scene if is_landmark else replace(scene, probe=None)
        return scene if self.can_present else replace(scene, present=False)
