import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import ConvexHull
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground.steps import finish
from playground.svm.geometry import convex_hull, overlap
from playground.svm.line import UNSCALED
from playground.svm.logistic import fit_logistic
from playground.svm.problem import LabelledPoints, Problem
from playground.svm.validation import Scored, fold_scorers, stratified_folds
from tests.reference import awkward, clouds


@pytest.mark.parametrize(("gap", "C"), [(1, 1), (8, 100), (2, 0.001)])
def test_logistic_regression_is_scikit_learns(gap, C):
    X, y = clouds(3, 60, gap)
    expected = LogisticRegression(C=C, tol=1e-12, solver="newton-cholesky").fit(X, y)
    line = fit_logistic(X, y, C, UNSCALED)
    assert_allclose([*line.w, line.b], [*expected.coef_[0], *expected.intercept_], atol=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_logistic_regression_copes_with_awkward_points(seed):
    X, y = awkward(seed, 12)
    assert np.isfinite(fit_logistic(X, y, 10.0 ** (seed % 17 - 6), UNSCALED).w).all()


def test_folds_keep_the_class_shares():
    y = np.r_[np.ones(10), -np.ones(43)]
    folds = stratified_folds(y)
    assert (np.sum(folds, axis=0) == 1).all()
    assert [(y[fold] > 0).sum() for fold in folds] == [2] * 5


def test_fold_scores_scale_inside_each_fold():
    X, y = clouds(0, 90)
    X = X * [100, 0.1]
    scores = np.empty(len(y))
    for rows, score in fold_scorers(Problem(LabelledPoints(X, y), standardise=True)):
        scores[rows] = finish(score(0.3))
    splits = [(np.flatnonzero(~fold), np.flatnonzero(fold)) for fold in stratified_folds(y)]
    pipeline = make_pipeline(StandardScaler(), SVC(kernel="linear", C=0.3, tol=1e-9))
    assert_allclose(
        scores, cross_val_predict(pipeline, X, y, cv=splits, method="decision_function"), atol=1e-4
    )
    tied = Scored(scores.round(), y)
    assert_allclose(tied.area_under_roc(), roc_auc_score(y, tied.scores))
    assert tied.confusion() == confusion_matrix(y, np.where(tied.scores >= 0, 1, -1), labels=[1, -1]).tolist()


def test_hull_is_qhulls():
    X, _ = clouds(0, 500)
    assert sorted(convex_hull(X).tolist()) == sorted(X[ConvexHull(X).vertices].tolist())
    assert len(convex_hull(np.array([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]]))) == 2


def test_overlap_of_two_squares():
    square = np.array([[0.0, 0], [2, 0], [2, 2], [0, 2]])
    assert sorted(overlap(square, square + 1).tolist()) == [[1, 1], [1, 2], [2, 1], [2, 2]]
