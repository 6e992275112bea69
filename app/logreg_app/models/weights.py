"""A trainer's weights and run as settings, for sliders and links."""

from collections.abc import Callable

import numpy as np

from logreg_app.models.settings import Setting, parse_number, parse_within, write_number
from logreg_app.models.trainer import Trainer
from logreg_app.refusal import Refusal
from logreg_core.arrays import Bias, Floats

_LONGEST_REPLAY = 1500 * 200  # steps times rows: about a tenth of a second


def flatten(w: Floats, b: Bias) -> Floats:
    """The weights, feature by feature, and then the bias."""
    return np.append(w, b)


def _unflatten(values: Floats, like: Floats) -> tuple[Floats, Bias]:
    w, b = values[: like.size].reshape(like.shape), values[like.size :]
    return w, float(b[0]) if like.ndim == 1 else b


def _write(w: Floats, b: Bias) -> str:
    return "_".join(map(write_number, flatten(w, b).tolist()))


def _read(trainer: Trainer, text: str) -> tuple[Floats, Bias]:
    wanted, parts = len(flatten(trainer.now.w, trainer.now.b)), text.split("_")
    if len(parts) != wanted:
        raise Refusal(f"it has {len(parts)} numbers where {wanted} are needed")
    return _unflatten(np.array([parse_number(part) for part in parts]), trainer.now.w)


def one_weight(trainer: Trainer, place: Callable[[], int]) -> Setting:
    """Setting it leaves the other weights exactly as they are. `place` follows `flatten`."""

    def put(text: str) -> None:
        values = flatten(trainer.now.w, trainer.now.b)
        values[place()] = parse_number(text)
        trainer.set_weights(*_unflatten(values, trainer.now.w))

    return Setting(lambda: write_number(flatten(trainer.now.w, trainer.now.b)[place()]), put)


def all_weights(trainer: Trainer) -> Setting:
    return Setting(
        lambda: _write(trainer.now.w, trainer.now.b),
        lambda text: trainer.set_weights(*_read(trainer, text)),
    )


def run_setting(trainer: Trainer) -> Setting:
    """The step count and where the run began. It is read after the weights that it led to."""

    def get() -> str:
        start = trainer.history.start
        return f"{trainer.steps}~{_write(start.w, start.b)}" if trainer.steps else ""

    def put(text: str) -> None:
        if not text:
            return
        count, _, origin = text.partition("~")
        steps, start = int(parse_within(count, 1, 1e12, whole=True)), _read(trainer, origin)
        end = trainer.checkpoint(steps, trainer.now.w, trainer.now.b)
        trainer.set_weights(*start)
        if steps * len(trainer.data.y) <= _LONGEST_REPLAY:
            for _step in range(steps):
                trainer.step()
        replayed = trainer.steps == steps and np.allclose(
            flatten(trainer.now.w, trainer.now.b), flatten(end.w, end.b)
        )
        if replayed:
            trainer.history.checkpoints[-1] = end
        else:  # too long, or its settings changed on the way: only its two ends are known
            trainer.set_weights(*start)
            trainer.history.add(end)
        trainer.has_trained = True

    return Setting(get, put)
