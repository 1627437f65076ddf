"""What a page fills its frame with: slots of HTML, figures, and the long work behind them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from playground.engine import snapshot
from playground.engine.jobs import Jobs
from playground.engine.page import OWN_FIGURE, Page
from playground.engine.protocol import Frame, Message
from playground.engine.render import render
from playground.engine.workspace import Workspace
from playground.figures.builder import Figure
from playground.figures.theme import RenderOptions
from playground.results.analysis import Analysis
from playground.results.lift import Lift, as_lifted, lift_of
from playground.results.no_solution import UnderWay, Withheld
from playground.results.result import Result
from playground.results.solve import solving
from playground.scene import runs
from playground.scene.resampling import Resampled, plan_of, resampling
from playground.steps import finish
from playground.svm.problem import Problem

MAX_POINTS_REFITTED_LIVE, MAX_POINTS_RESAMPLED_LIVE = 500, 200
MAX_LIGHT_LINE, MAX_LIGHT_CURVE = 20_000, 1_000
"""A fit of more points than this waits for its turn."""


class SideFigure(NamedTuple):
    title: str
    build: Callable[[], Figure]
    marks_C: bool
    is_finished: bool = False
    """It has its own titles and size, as a download."""


class FrameBuilder:
    def __init__(self, page: Page, workspace: Workspace, message: Message, jobs: Jobs) -> None:
        self.page, self.workspace, self.message, self.jobs = page, workspace, message, jobs
        self.cache, self.display = workspace.cache, workspace.display
        self.frame = Frame(message.have)
        self.scene = scene = page.shown(workspace.scene)
        self.analysis = Analysis(
            scene, result := self._fit(), self._lift(result), self._resampled(), self._run()
        )
        self.figures: dict[str, SideFigure] = {}
        self.settings = snapshot.settings_part(workspace.scene)
        self.settings_key = snapshot.short_key(self.settings)
        size = min(max(message.height / 420, 1), 2.2) if scene.present and message.width > 500 else 1
        self.options = RenderOptions(size, message.width, message.height, moving=message.live)
        self.chart_options = RenderOptions(size=min(size, 1.5))

    @property
    def scores_key(self) -> Hashable:
        """All that the scores on show depend on."""
        scene = self.scene
        if training := self.analysis.training:
            return training.run.plan, training.iteration
        return (
            (scene.problem, self.analysis.is_under_way)
            if "fit" in scene.show
            else (scene.points, scene.own_line)
        )

    def slot(self, name: str, template: str = "", **names: Any) -> None:
        """Fill a place on the page from a template, or empty it."""
        analysis = self.analysis
        common = {"scene": self.scene, "page": self.page, "analysis": analysis, "fit": analysis.fit}
        self.frame.put(f"slot:{name}", render(template, **common | names) if template else "")

    def settings_slot(self, name: str, **names: object) -> None:
        """A slot that shows only settings and `names`, and so need not be rendered while points move."""
        key = self.settings_key, self.page.name, names
        self.frame.put_lazily(
            f"slot:{name}", key, lambda: render(name, scene=self.scene, page=self.page, **names)
        )

    def controls(self, *controls: str) -> None:
        gamma_power = self.scene.gamma_power if "gamma" in self.scene.parameters else 0
        training = self.analysis.training
        self.settings_slot(
            "controls",
            last=training.run.last if training and training.is_whole else 0,
            controls=controls,
            has_hinge_switch=self.scene.panel not in OWN_FIGURE,
            gamma_power=gamma_power,
        )

    def datasets(self) -> None:
        scene = self.scene
        key = scene.dataset, scene.edited, scene.n, scene.noise, scene.seed, scene.standardise
        self.frame.put_lazily("slot:datasets", key, lambda: render("datasets", scene=scene))

    def figure(
        self, name: str, title: str, key: Hashable, build: Callable[[], Figure], marks_C: bool = False
    ) -> None:
        self.figures[name] = SideFigure(title, build, marks_C)
        self.frame.put_lazily(f"figure:{name}", key, build)

    def _fit(self) -> Result:
        problem, workspace = self.scene.problem, self.workspace
        if self.page.withholds(self.scene):
            return Withheld()
        is_heavy = len(problem.points) > (MAX_LIGHT_LINE if problem.kernel == "linear" else MAX_LIGHT_CURVE)
        source = self.scene.origin, self.scene.private
        result = self.jobs.fit(
            "fit", problem, partial(solving, problem, workspace.last_fit.get(source)), is_heavy
        )
        if result:
            workspace.last_fit = {source: result}
        return result or UnderWay()

    def other_fit(self, name: str, problem: Problem) -> Result | None:
        """One beside the scene's own, which a drag among many points cannot wait for."""
        is_slow = len(problem.points) > MAX_POINTS_REFITTED_LIVE
        if self.message.live and is_slow and not self.cache.has(name, problem):
            return None
        return self.jobs.fit(name, problem, partial(solving, problem), len(problem.points) > MAX_LIGHT_CURVE)

    def _lift(self, own: Result) -> Lift | None:
        scene = self.scene
        if scene.panel != "lift":
            return None
        result = own if scene.kernel == "lifted" else self.other_fit("lift", as_lifted(scene).problem)
        return lift_of(result, scene) if result and not result.is_under_way else None

    def _resampled(self) -> Resampled | None:
        plan, is_slow = plan_of(self.scene), len(self.scene.points) > MAX_POINTS_RESAMPLED_LIVE
        if plan is None or self.page.withholds(self.scene):
            return None
        if self.message.live and is_slow and not self.cache.has("resample", plan):
            return None
        return self.jobs.fit("resample", plan, partial(resampling, plan), is_slow)

    def _run(self) -> runs.Run | None:
        """Until the whole run is known, and while a point is dragged, only its start is."""
        if (plan := runs.plan_of(self.scene)) is None:
            return None
        is_wanted = not self.message.live or self.cache.has("run", plan)
        whole = self.jobs.run("run", plan, partial(runs.running, plan)).result if is_wanted else None
        return whole or finish(runs.running(replace(plan, iterations=0)))
