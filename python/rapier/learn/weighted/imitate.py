"""Learning one slot's rules from the reference model."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from rapier.engine.program import Program
from rapier.learn.examples import Training
from rapier.learn.weighted.calibrate import Calibration
from rapier.learn.weighted.compress import Compressor
from rapier.learn.weighted.knobs import K
from rapier.learn.weighted.labels import key_spans, span_keys
from rapier.learn.weighted.logistic import chance
from rapier.learn.weighted.patterns import Writer
from rapier.learn.weighted.reference import Reference
from rapier.learn.weighted.table import Matrix
from rapier.rules.file import file_text
from rapier.rules.model import Rule, Rules, Slot
from rapier.rules.terms import Term

SCALE = 10


@dataclass
class Lesson:
    training: Training
    reference: Reference
    calibration: Calibration
    slots: list[Slot]
    budget: int
    seed: int


def imitate(lesson: Lesson, number: int) -> Rules:
    reference, calibration, table = lesson.reference, lesson.calibration, lesson.reference.table
    random = np.random.default_rng([lesson.seed, number])
    slot = lesson.slots[number]
    softness = K.get("T", 2)
    centre = calibration.threshold + K.get("centre", 0)
    weights = reference.model.weights[:, number] * calibration.slope
    bias = reference.model.biases[number] * calibration.slope + calibration.offsets[number] - centre
    size = np.abs(weights)
    used = np.flatnonzero(size > K.get("minw", 0.02))
    if len(used) > K.get("cols", 4000):
        used = np.sort(used[np.argsort(-size[used], kind="stable")[: K.get("cols", 4000)]])
    groups = table.group_of[used]
    single = np.array([group.role is None or group.feature == "list" for group in table.groups])[groups]
    compressor = Compressor(groups, np.sign(weights[used]), single)

    considered = np.flatnonzero(reference.candidates.considered(*key_spans(reference.keys))[:, number])
    scores = (reference.rows @ weights + bias)[considered]
    top = int(K.get("top", 3) * reference.counts[number] * reference.reach + K.get("topbase", 400))
    order = np.argsort(-scores, kind="stable")
    chosen = np.concatenate((order[:top], random.permutation(order[top:])[: K.get("rest", 400)]))
    keys = reference.keys[considered[chosen]]
    full = reference.rows[considered[chosen]]
    scores = scores[chosen]
    rows = full[:, used]

    count = int(K.get("syn", 2) * reference.counts[number] + K.get("synbase", 1500))
    if count:
        block_of = np.array([_block(group) for group in table.groups])[table.group_of]
        blocks = block_of.max() + 1
        partial = full @ (weights[:, None] * (block_of[:, None] == np.arange(blocks)))
        likely = chance(scores / K.get("pickT", 2)).astype(float)
        many = count * 4
        base = random.choice(len(scores), many, p=likely / likely.sum())
        donors = np.where(random.random((many, blocks)) < K.get("good", 0.5), random.choice(base, (many, blocks)), random.integers(0, len(scores), (many, blocks)))
        parents = np.where(random.random((many, blocks)) < K.get("swap", 0.4), donors, base[:, None])
        mixed = partial[parents, np.arange(blocks)].sum(axis=1) + bias
        keep = np.argsort(np.abs(mixed) * random.random(many) + 100 * (parents == base[:, None]).all(axis=1))[:count]
        entries = rows.tocoo()
        split = Matrix((entries.data, (entries.row * blocks + block_of[used][entries.col], entries.col)), shape=(len(scores) * blocks, len(used)))
        picked = split[(parents[keep] * blocks + np.arange(blocks)).ravel()]
        made = Matrix((picked.data, picked.indices, picked.indptr[::blocks]), shape=(count, len(used)))
        mixed = mixed[keep]
        if K.get("drop_p"):
            rare = np.bincount(rows[scores > -2].indices, minlength=len(used)) <= K.get("rare", 2)
            gone = rare[made.indices] & (np.repeat(random.random(count), np.diff(made.indptr)) < K["drop_p"])
            before = made @ weights[used]
            made.data[gone] = 0
            made.eliminate_zeros()
            mixed = mixed + made @ weights[used] - before
        rows = sparse.vstack((rows, made), format="csr")
        scores = np.concatenate((scores, mixed))
    weight = np.r_[np.ones(len(keys)), np.full(count, K.get("synw", 0.5))].astype(np.float32)

    def show() -> None:
        compressor.show(rows, chance(scores / softness).astype(np.float32), weight)

    def rules() -> Rules:
        writer = Writer(table, slot.name, int(reference.candidates.longest[number]), tuple(lesson.training.lists))
        points = np.rint(compressor.points * softness * SCALE).astype(int).tolist()
        order = [at for at in np.argsort(-compressor.importance(), kind="stable").tolist() if at and points[at]]
        found = tuple(
            Rule(f"{slot.name}_{rank}", points[at], writer.pattern([used[list(test)] for test in compressor.drafts[at]]))
            for rank, at in enumerate(order, 1)
        )
        numbers = {
            "start": round((compressor.points[0] * softness + centre) * SCALE),
            "scale": SCALE,
            "threshold": round((calibration.threshold + K.get("shift", 0)) * SCALE),
            "repeat": max(0, round(float(calibration.repeats[number]) * SCALE * K.get("rep", 1))),
        }
        settings = (*slot.settings, *(Term(name, value) for name, value in numbers.items()))
        return Rules((replace(slot, settings=settings),), found, writer.lists)

    show()
    for rounds in K.get("rounds", (5, 3, 2)):
        if len(compressor.drafts) > 1:
            draft = rules()
            program = Program(file_text((), replace(draft, lists={**lesson.training.lists, **draft.lists})))
            found = program.scores(table.tokens, round((centre - K.get("margin", 2)) * SCALE))
            found = found[np.argsort(-found[:, 2], kind="stable")]
            new = span_keys(found[:, 0], found[:, 1])
            new = new[~np.isin(new, keys)][: top // 2]
            if len(new):
                more = table.rows(*key_spans(new))
                keys, rows = np.r_[keys, new], sparse.vstack((rows, more[:, used]), format="csr")
                scores, weight = np.r_[scores, more @ weights + bias], np.r_[weight, np.ones(len(new), np.float32)]
                show()
        for at in range(rounds):
            changed = compressor.grow(lesson.budget)
            if K.get("revise", 1) and (at == rounds - 1 or not changed or K.get("revise") == 2):
                compressor.revise()
            if not changed:
                break
    return rules()


def _block(group) -> int:
    role = group.role
    if role is None:
        return 0
    if group.feature.startswith(("also", "mention")):
        return 3 if K.get("blocks", 5) > 3 else 0
    if group.feature.startswith(("line", "part", "label")):
        return 4 if K.get("blocks", 5) > 4 else 1
    if role.anchor == "first" and (role.offsets.start < 0 or group.feature == "space_before"):
        return 1
    if role.anchor == "last" and (role.offsets.start > 0 or group.feature == "space_after"):
        return 2
    return 0
