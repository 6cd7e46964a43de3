"""The IC clock: a stored anchor and ratio, so that it runs on while the game is down."""

import time
from copy import copy

from maple_shade.rules.durations import HOUR, MINUTE, YEAR, month_start
from maple_shade.rules.refusal import Refusal
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import outage
from maple_shade.world.models import Clock, statements
from maple_shade.world.models.remembered import Remembered
from maple_shade.world.models.statements import Prepared

_LAST_MOMENT = 7000 * YEAR
_clock = Prepared(lambda: Clock.objects.filter(pk=1))
_state = Remembered(lambda: _stored())


def state() -> Clock:
    """Only to be read."""
    return _state.get()


def forget() -> None:
    _state.forget()


def _stored() -> Clock:
    return _clock.first() or _started()


def _save(clock: Clock) -> None:
    clock.save()
    _state.revise(lambda _: copy(clock))


def _started() -> Clock:
    real, ratio = time.time(), house_rules.book().settings.time_ratio
    rehearsal = house_rules.is_rehearsal()
    start = month_start(int(real)) + 12 * HOUR if rehearsal else real
    return Clock.objects.create(
        pk=1,
        anchor=start,
        anchored_at=real,
        ratio=ratio,
        paused=rehearsal,
        ratio_setting=ratio,
        reached=int(start),
    )


def _reading(clock: Clock, real: float) -> float:
    run = 0 if clock.paused else (real - clock.anchored_at) * clock.ratio
    return min(clock.anchor + run, _LAST_MOMENT)


def read() -> int:
    """What the clock shows. The game is at this moment once schedule.catch_up is done."""
    clock, real = state(), time.time()
    reading = int(_reading(clock, real))
    if outage.current:
        return max(reading, clock.reached)
    if reading < clock.reached:
        # The machine's own clock was set back.
        _anchor(_stored(), real)
        return clock.reached
    if reading // MINUTE > clock.reached // MINUTE:
        mark(reading)
    return reading


def mark(moment: int) -> None:
    def marked(clock: Clock) -> Clock:
        clock = copy(clock)
        clock.reached = moment
        return clock

    while (reached := state().reached) < moment:
        if statements.update(Clock, {"id": 1, "reached": reached}, {"reached": moment}):
            _state.revise(marked)
        else:
            # Another thread or program has moved it.
            forget()


def _anchor(clock: Clock, real: float, ahead: int = 0) -> None:
    clock.anchor = max(_reading(clock, real), clock.reached) + ahead
    clock.anchored_at, clock.reached = real, int(clock.anchor)
    _save(clock)


def _reset(ahead: int = 0) -> Clock:
    clock = _stored()
    _anchor(clock, time.time(), ahead)
    return clock


def advance(seconds: int) -> None:
    recording.current().final = True
    if _reset(seconds).anchor > _LAST_MOMENT:
        raise Refusal("The calendar does not reach that far.")


def set_ratio(ratio: float) -> None:
    recording.current().final = True
    clock = _reset()
    clock.ratio = ratio
    _save(clock)


def set_paused(paused: bool) -> None:
    recording.current().final = True
    clock = _reset()
    if clock.paused == paused:
        raise Refusal(f"The clock is already {'paused' if paused else 'running'}.")
    clock.paused = paused
    _save(clock)


def follow_setting() -> None:
    """A changed time_ratio takes effect once; otherwise +time/ratio has the last word."""
    setting = house_rules.book().settings.time_ratio
    if state().ratio_setting != setting:
        clock = _reset()
        clock.ratio = clock.ratio_setting = setting
        _save(clock)
