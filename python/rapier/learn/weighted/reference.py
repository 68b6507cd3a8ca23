"""The reference model: logistic regression on all tests, for all slots together. The rules imitate it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from rapier.learn.examples import Training
from rapier.learn.weighted.candidates import Candidates
from rapier.learn.weighted.descent import minimize
from rapier.learn.weighted.knobs import K
from rapier.learn.weighted.labels import Labels, key_spans, span_keys
from rapier.learn.weighted.scan import Scanner, Scored
from rapier.learn.weighted.table import Matrix, Table
from rapier.text.arrays import Floats, Ints


@dataclass
class Model:
    weights: Floats
    biases: Floats

    def scores(self, rows: Matrix) -> Floats:
        return rows @ self.weights + self.biases


class Reference:
    def __init__(self, training: Training, table: Table, candidates: Candidates, random: np.random.Generator):
        self.table, self.candidates, self.labels = table, candidates, Labels(training)
        tokens, labels = training.tokens, self.labels
        folds = min(K.get("folds", 3), training.labelled)
        edges = [0, *(tokens.holes[np.arange(1, folds + 1) * training.labelled // folds - 1] + 1).tolist()]
        self.folds = list(pairwise(edges))
        self.scanners = [Scanner(table, candidates, *fold) for fold in self.folds]
        self.keys = np.zeros(0, np.intp)
        self.rows = Matrix((0, table.width), dtype=np.float32)
        self.size = edges[-1]
        self.slot_count = S = len(training.examples)
        self.counts = np.bincount(labels.slots, labels.belief, S)

        starts, ends = key_spans(labels.keys)
        picks = random.integers(0, len(starts), min(4 * len(starts), 1500))
        moves = random.choice([-2, -1, -1, 1, 1, 2], len(picks)) * (random.random(len(picks)) < [[0.6], [0.6]])
        near = np.stack((starts[picks], ends[picks])) + moves
        anywhere = random.integers(0, self.size, min(self.size, 1500))
        far = np.stack((anywhere, anywhere + random.choice(ends - starts, len(anywhere))))
        starts, ends = np.concatenate((near, far), axis=1)
        valid = (starts >= 0) & (starts < ends) & (ends < self.size) & (ends - starts <= candidates.longest.max())
        starts, ends = starts[valid], ends[valid]
        considered = candidates.considered(starts, ends).any(axis=1)
        self.add(np.concatenate((labels.keys, span_keys(starts, ends)[considered])))

        self.scales = self._scales()
        self.mixing = self._mixing()
        model = Model(np.zeros((table.width, S), np.float32), np.full(S, -4, np.float32))
        for steps in K.get("steps", (10, 12)):
            model = self.fit(model, np.ones(len(self.keys), bool), steps)
            labels.prefer(model.scores(self.rows)[self.keys.searchsorted(labels.keys), labels.slots])
            self.mine([scanner.best(model.weights, model.biases, K.get("mine", -4), self.most) for scanner in self.scanners])
        self.held_out: list[Scored] = []
        models = []
        if folds > 1 and K.get("cv", 1):
            starts = key_spans(self.keys)[0]
            blank = Model(np.zeros_like(model.weights), np.full(S, -4, np.float32))
            for (low, high), scanner in zip(self.folds, self.scanners, strict=True):
                models.append(self.fit(blank, (starts < low) | (starts >= high), K.get("cvsteps", 20)))
                self.held_out.append(scanner.best(models[-1].weights, models[-1].biases, -6, self.most))
            self.mine(self.held_out)
            model = Model(sum(m.weights for m in models) / folds, sum(m.biases for m in models) / folds)
        self.model = self.fit(model, np.ones(len(self.keys), bool), K.get("final", 15))
        self.reach = len(tokens) / self.size if K.get("cv", 1) else 1
        if self.reach > 1:
            scanner = Scanner(table, candidates, self.size, len(tokens))
            found = scanner.best(self.model.weights, self.model.biases, K.get("umine", -7), int(self.reach * 3 * self.counts.max()))
            self.add(span_keys(found.starts, found.ends))

    @property
    def most(self) -> int:
        return int(K.get("most", 2) * self.counts.max() + 300) // len(self.folds)

    def mine(self, found: list[Scored]) -> None:
        keys = []
        for scored in found:
            rank = np.arange(len(scored.slots)) - np.maximum.accumulate(np.where(np.diff(scored.slots, prepend=-1), np.arange(len(scored.slots)), 0))
            kept = (rank < (K.get("most", 2) * self.counts[scored.slots] + K.get("base", 300)) / len(found)) & (scored.scores > K.get("mine", -4))
            keys.append(span_keys(scored.starts, scored.ends)[kept])
        self.add(np.concatenate(keys))

    def add(self, keys: Ints) -> None:
        new = np.setdiff1d(keys, self.keys)
        keys = np.concatenate((self.keys, new))
        order = np.argsort(keys)
        self.keys = keys[order]
        self.rows = sparse.vstack((self.rows, self.table.rows(*key_spans(new))), format="csr")[order]

    def _scales(self) -> Floats:
        scales = []
        for group in self.table.groups:
            role = group.role
            where = "whole" if role is None else "near" if len(role.offsets) > 1 else "inside" if role.anchor == "inside" else f"o{abs(role.offsets.start)}"
            scales.append(K.get("s_" + where, {"o1": 1.2, "o2": 0.6, "o3": 0.5, "near": 0.7}.get(where, 1)) * K.get("s_" + group.feature, 1))
        return np.array(scales, np.float32)[self.table.group_of]

    def _mixing(self) -> Floats:
        """Slots with like fillers share what they learn."""
        labels = self.labels
        [(_, _, inside)] = [r for r in self.table.roles if r[0].anchor == "inside"]
        members = Matrix((labels.belief, (labels.slots, self.keys.searchsorted(labels.keys))), shape=(self.slot_count, len(self.keys)))
        profiles = (members @ self.rows)[:, inside].toarray()
        profiles /= np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9
        likeness = (profiles @ profiles.T) ** K.get("power", 2)
        share = K.get("share", 0.7)
        return ((1 - share) * np.eye(self.slot_count) + share * likeness).astype(np.float32)

    def fit(self, model: Model, chosen, steps: int) -> Model:
        right, weight = self.labels.of(self.keys[chosen])
        weight *= self.candidates.considered(*key_spans(self.keys[chosen])) | right
        rows = self.rows if chosen.all() else self.rows[chosen]
        support = rows.T @ np.where(right.any(axis=1), np.float32(100), np.float32(1))
        used = np.flatnonzero(support >= K.get("support", 3))
        rows = rows[:, used]
        rows.data *= self.scales[used][rows.indices]
        if K.get("dropout"):
            rng = np.random.default_rng(0)
            pos = np.flatnonzero(right.any(axis=1))
            extra = np.concatenate([pos] * K.get("copies", 2))
            more = rows[extra]
            rare = (support[used] // 100 <= K.get("rare", 1))
            more.data *= ~(rare[more.indices] & (rng.random(len(more.data)) < K["dropout"]))
            rows = sparse.vstack((rows, more), format="csr")
            right, weight = np.concatenate((right, right[extra])), np.concatenate((weight, weight[extra] * right[extra]))
        weight = weight * np.where(right, np.float32(K.get("posw", 1)), np.float32(1))
        transposed = rows.T
        penalty = np.linalg.inv(self.mixing).astype(np.float32) / np.float32(K.get("C", 0.7))
        target = right.astype(np.float32)
        softmax = K.get("softmax", 0)
        live = (weight > 0).astype(np.float32)
        rowweight = np.where(right.any(axis=1), (weight * right).max(axis=1), 1).astype(np.float32)[:, None]
        soft = target / np.maximum(target.sum(axis=1, keepdims=True), 1)

        def objective(point: Floats) -> tuple[float, Floats]:
            weights, biases = point[:-1], point[-1]
            scores = (rows @ weights + biases).clip(-30, 30)
            odds = np.exp(scores)
            if softmax:
                odds *= live
                total = 1 + odds.sum(axis=1, keepdims=True)
                errors = (odds / total - soft) * rowweight
                loss = np.vdot(np.log(total), rowweight) - np.vdot(soft * rowweight, scores)
            else:
                errors = (odds / (1 + odds) - target) * weight
                loss = np.vdot(np.log1p(odds) - target * scores, weight)
            gradient = np.empty_like(point)
            np.matmul(weights, penalty, out=gradient[:-1])
            loss += 0.5 * np.vdot(gradient[:-1], weights) + 0.05 * np.vdot(biases + 4, biases + 4)
            gradient[:-1] += transposed @ errors
            gradient[-1] = errors.sum(axis=0) + 0.1 * (biases + 4)
            return float(loss), gradient

        spread = np.where(right, np.float32(K.get("hp", 0.1)), np.float32(K.get("hn", 0.01))) * weight
        curvature = np.vstack((transposed @ spread * self.scales[used][:, None] + np.diag(penalty), spread.sum(axis=0) + 1))
        start = np.vstack((model.weights[used] / self.scales[used][:, None], model.biases))
        point = minimize(objective, start, curvature, steps)
        if K.get("verbose"): print(rows.shape, rows.nnz, objective(point)[0])
        weights = np.zeros_like(model.weights)
        weights[used] = point[:-1] * self.scales[used][:, None]
        return Model(weights, point[-1])
