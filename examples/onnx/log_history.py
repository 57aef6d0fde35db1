"""What a log policy remembers of the jobs. See docs/onnx-logs.md."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from log_guard import Job


def log2(x: float) -> float:
    """The manual's L."""
    fraction, exponent = math.frexp(x)
    return exponent + 2 * fraction - 2


@dataclass
class Group:
    values: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    running: int = 0
    running_since: int = 0
    last_finish: int = 0
    last_submit: int = 0

    def start(self, now: int) -> None:
        self.running_since = self.running_since if self.running else now
        self.running += 1

    def finish(self, now: int, run: int, time_limit: int) -> None:
        values = self.values
        values["runBefore"] = values["lastRun"] if values["finished"] else run
        values["lastRun"] = run
        values["finished"] += 1
        for name, step, value in [
            ("meanLogRun", 0.35, log2(max(run, 10))),
            ("meanLogUse", 0.1, log2(max(run, 10)) - log2(max(time_limit or 7200, 10))),
            ("brevity", 0.1, 60 / (60 + run)),
        ]:
            values[name] += max(step, 1 / values["finished"]) * (value - values[name])
        self.running -= 1
        self.last_finish = self.running_since = now

    def quantities(self, time: int) -> dict[str, float]:
        return {
            **self.values,
            "sinceFinish": time - self.last_finish if self.values["finished"] else 0,
            "runningFor": max(0, time - self.running_since) if self.running else 0,
        }


@dataclass(eq=False)
class Kind:
    groups: dict[str, Group]
    waiting: list[Job] = field(default_factory=list)
    noted: dict[str, float] = field(default_factory=dict)
    changed: int = 0
    batch: int = 0
    weight: float = 0

    def submit(self, job: Job, now: int) -> None:
        own, user = self.groups["kind"], self.groups["user"]
        if not self.waiting or now - self.changed > 60:
            self.changed = now
            self.noted = {
                **self.groups["project"].values,
                "waiting": len(self.waiting),
                "sinceSubmit": now - user.last_submit,
                "sinceFinish": now - user.last_finish,
            }
        self.batch = self.batch + 1 if self.waiting or now - own.last_submit <= 60 else 1
        self.waiting.append(job)
        own.last_submit = user.last_submit = now

    def start(self, job: Job, now: int) -> None:
        self.waiting.remove(job)
        self.changed = self.changed if self.groups["kind"].running else now
        for group in self.groups.values():
            group.start(now)

    def quantities(self, job: Job, now: int) -> dict[str, float]:
        """Those of a forecast."""
        changed = max(self.changed, self.groups["user"].last_finish)
        time = changed + max([0, *(4**k for k in range(3, 16) if changed + 4**k <= now)])
        parts = {name: group.quantities(time) for name, group in self.groups.items()}
        parts["kind"]["batch"] = self.batch
        parts["noted"] = self.noted
        row = {f"{part}.{name}": x for part, values in parts.items() for name, x in values.items()}
        return {**row, "timeLimit": job.time_limit, "share": job.share, "isNamed": bool(job.name)}


class Kinds:
    """Finds each job's kind."""

    def __init__(self) -> None:
        self._kinds: dict[object, Kind] = {}
        self._groups: dict[object, Group] = defaultdict(Group)

    def of(self, job: Job) -> Kind:
        key = (job.user, job.name, job.project, job.demand, job.time_limit)
        if key not in self._kinds:
            keys = {
                "kind": key,
                "limit": (job.user, job.time_limit),
                "program": (job.user, job.name or job.demand),
                "user": job.user,
                "project": job.project,
            }
            self._kinds[key] = Kind({name: self._groups[name, own] for name, own in keys.items()})
        return self._kinds[key]


class Arrivals:
    """The urgency that arrives in a second, and the rhythm of the day."""

    MEMORY = (("lately", 3600), ("usually", 345600))

    def __init__(self) -> None:
        self._by_class = {name: [0.0] * 36 for name, _ in self.MEMORY}
        self._sessions = [4.0] * 24
        self._last = 0

    def add(self, now: int, share: float, urgency: float) -> None:
        gap = now - self._last
        for name, memory in self.MEMORY:
            self._by_class[name] = [x * memory / (memory + gap) for x in self._by_class[name]]
            self._by_class[name][max(1, self._class_of(share))] += urgency / memory
        self._sessions[now // 3600 % 24] += min(1, gap / 300)
        self._last = now

    def quantities(self, now: int, share: float, free_share: float) -> dict[str, float]:
        ahead = sum(self._sessions[(now // 3600 + hour) % 24] for hour in range(3))
        row = {"hoursAhead": (ahead / 3) / (sum(self._sessions) / 24)}
        beside = self._class_of(free_share) + 1
        without = self._class_of(min(1, free_share + share)) + 1
        for name, memory in self.MEMORY:
            rates = [x * memory / (memory + now - self._last) for x in self._by_class[name]]
            row[f"{name}.all"] = sum(rates)
            row[f"{name}.fitting"] = sum(rates[:beside])
            row[f"{name}.shutOut"] = sum(rates[beside:without])
        return row

    @staticmethod
    def _class_of(share: float) -> int:
        return max(0, math.floor(2 * log2(share) + 35)) if share > 0 else 0
