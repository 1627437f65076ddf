"""From a problem to its kind of result."""

from playground.results.curve import CurveResult
from playground.results.line import LineResult
from playground.results.no_solution import Inseparable, Refused, TooFewPoints, TooManyPoints
from playground.results.region import RegionResult
from playground.results.result import Result
from playground.steps import Steps
from playground.svm.kernels.lifted import NoValue
from playground.svm.kernels.limits import MAX_POINTS, NotConverged
from playground.svm.kernels.one_class import fitting_one_class
from playground.svm.kernels.two_class import KernelSolver
from playground.svm.linear import solve_linear
from playground.svm.problem import Problem
from playground.svm.separation import NotSeparable


def solving(problem: Problem, before: Result | None = None) -> Steps[Result]:
    """A kernel fit starts from the one `before`, where that is quicker."""
    if problem.kernel != "linear" and len(problem.points) > MAX_POINTS:
        return TooManyPoints()
    try:
        if problem.kernel == "one-class" and len(problem.points):
            start = before.model if isinstance(before, RegionResult) else None
            return RegionResult((yield from fitting_one_class(problem, start)))
        if not problem.has_both_classes:
            return TooFewPoints()
        if problem.kernel == "linear":
            return LineResult(solve_linear(problem))
        solver = KernelSolver(problem, before.model if isinstance(before, CurveResult) else None)
        return CurveResult((yield from solver.fitting(problem.C)))
    except NotSeparable as witness:
        # Its traceback would keep the solver's arrays alive.
        return Inseparable(witness.with_traceback(None))
    except (NotConverged, NoValue) as error:
        return Refused(str(error))
    except ValueError:
        return Refused("Its numbers are too large to hold. Try other units, or a smaller C.")
