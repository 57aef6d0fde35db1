"""Schedules a pool with an exported log policy, such as hpc-log. See docs/onnx-logs.md.

It is written to be read: it scans lists where a busy cluster would want an index, and no job
can be cancelled.
"""

import json
from collections import defaultdict
from typing import NamedTuple

from log_guard import Guard, Job, Pool, Promise
from log_history import Arrivals, Kinds
from model import Model, Row


class Forecast(NamedTuple):
    mean_run: float
    urgency: float
    ends_soon: float
    whole_share: float
    overrun: float


class LogPolicy:
    """Report each event, and then call decide until it gives None. Second 0 is the first event."""

    def __init__(self, model: Model, capacity: list[int]) -> None:
        self._model = model
        self._pool = Pool(capacity)
        self._jobs: list[Job] = []
        hours = json.loads(model.metadata["slotwise.layout"])["guard"]["hours"]
        self._guard = Guard(hours, self._pool, self._jobs)
        self._kinds = Kinds()
        self._arrivals = Arrivals()
        self._runs: dict[object, list[int]] = defaultdict(list)
        self._noted: dict[Job, Forecast] = {}  # At a job's submission, and then at its start.

    def submitted(self, now: int, job: Job) -> None:
        self._pool.now = job.submitted = now
        job.share = max(
            wanted / units for wanted, units in zip(job.demand, self._pool.capacity, strict=True)
        )
        runs = next((runs[-2:] for runs in self._runs_like(job) if runs), [3600])
        job.estimate = job.time_limit or max(1, sum(runs) // len(runs))
        self._jobs.append(job)
        self._pool.waiting.append(job)
        self._kinds.of(job).submit(job, now)
        self._noted[job] = self._weigh(job)
        self._arrivals.add(now, job.share, self._noted[job].urgency)

    def started(self, now: int, job: Job) -> None:
        self._pool.now = job.started = now
        self._noted[job] = self._forecast(job)
        self._pool.start(job)
        self._kinds.of(job).start(job, now)

    def finished(self, now: int, job: Job) -> None:
        self._pool.now = job.finished = now
        run = now - self._pool.running.pop(job)
        for runs in self._runs_like(job):
            runs.append(run)
        for group in self._kinds.of(job).groups.values():
            group.finish(now, run, job.time_limit)
        self._weigh(job)

    def decide(self, now: int, draw: float = 0) -> Job | None:
        """The job to start, if any. A policy that samples needs a random draw from [0, 1)."""
        choices = self.choices(now)
        if not choices:
            return None
        action: int = self._model.ask(list(choices.values()), draw)["action"]
        return list(choices)[action]

    def choices(self, now: int) -> dict[Job | None, Row]:
        """The shortlist and its rows, where None stands for moving on."""
        pool = self._pool
        pool.now = now
        if not pool.waiting:
            return {}
        oldest = pool.waiting[0]
        promise = self._guard.promise()
        firsts = [job for job in pool.waiting if self._kinds.of(job).waiting[0] is job]
        firsts.sort(key=lambda job: self._kinds.of(job).weight)
        passed = [job for job in firsts if pool.fits(job) and self._passes(job, promise)]
        listed = ([oldest] if pool.fits(oldest) else []) + passed[:10]
        if not listed:
            return {}
        blocked = next((job for job in firsts if not pool.fits(job)), None)
        shared = self._of_cluster(promise, lightest=(passed or listed)[0])
        rows: dict[Job | None, Row] = {
            job: shared | self._of_job(job, promise) | self._of_blocked(blocked, job)
            for job in listed
        }
        if pool.running and not (pool.fits(oldest) and now - oldest.submitted >= promise.deadline):
            rows[None] = {}
        return rows

    def _passes(self, job: Job, promise: Promise) -> bool:
        if not promise.tolerated.is_delayed_by(job):
            return True
        if job.estimate > promise.allowance_left:
            return False
        forecast = self._forecast(job, promise.starts_in)
        return forecast.overrun <= forecast.urgency * promise.deadline

    def _of_cluster(self, promise: Promise, lightest: Job) -> dict[str, float]:
        pool, noted = self._pool, self._noted
        fresh = [job for job, start in pool.running.items() if pool.now - start < 1200]
        return {
            "deadline": promise.deadline,
            "oldest.promisedIn": promise.starts_in,
            "lightest.weight": self._kinds.of(lightest).weight,
            "queueLength": len(pool.waiting),
            "queuedWork": sum(job.share * noted[job].mean_run for job in pool.waiting),
            "releaseRate": sum(job.share / noted[job].mean_run for job in pool.running),
            "shareEndingSoon": sum(job.share * noted[job].ends_soon for job in fresh),
            "oldest.wait": pool.now - pool.waiting[0].submitted,
            "oldest.startsIn": pool.reserve(pool.waiting[0]).starts_in,
        }

    def _of_blocked(self, job: Job | None, beside: Job) -> dict[str, float]:
        if job is None:
            return {}
        kind, forecast = self._kinds.of(job), self._forecast(job)
        reservation = self._pool.reserve(job)
        return {
            "blocked.share": job.share,
            "blocked.freeShare": self._free_share(job),
            "blocked.waiting": len(kind.waiting),
            "blocked.batch": kind.batch,
            "blocked.weight": kind.weight,
            "blocked.meanRun": forecast.mean_run,
            "blocked.urgency": forecast.urgency,
            "blocked.startsIn": reservation.starts_in,
            "delaysBlocked": reservation.is_delayed_by(beside),
        }

    def _of_job(self, job: Job, promise: Promise) -> dict[str, float]:
        pool, kind = self._pool, self._kinds.of(job)
        oldest = pool.waiting[0]
        whole_share = self._forecast(job).whole_share
        return {
            **kind.quantities(job, pool.now),
            **self._arrivals.quantities(pool.now, whole_share, self._free_share(job)),
            "isJob": 1,
            "isOldest": job is oldest,
            "estimate": job.estimate,
            "wait": pool.now - job.submitted,
            "freeShare": self._free_share(job),
            "kind.waiting": len(kind.waiting),
            "kind.running": kind.groups["kind"].running,
            "kind.weight": kind.weight,
            "crosses": promise.tolerated.is_delayed_by(job),
            "delaysOldest": job is not oldest and pool.reserve(oldest).is_delayed_by(job),
        }

    def _free_share(self, job: Job) -> float:
        resources = zip(self._pool.free(), job.demand, self._pool.capacity, strict=True)
        return min((free - wanted) / units for free, wanted, units in resources if wanted)

    def _forecast(self, job: Job, promised_in: int = 0) -> Forecast:
        row = self._kinds.of(job).quantities(job, self._pool.now)
        outputs = self._model.ask([{**row, "oldest.promisedIn": promised_in}])
        names = "meanRun", "urgency", "endsSoon", "wholeShare", "overrun"
        return Forecast(*(float(outputs[name][0]) for name in names))

    def _weigh(self, job: Job) -> Forecast:
        forecast = self._forecast(job)
        self._kinds.of(job).weight = forecast.whole_share * forecast.mean_run / forecast.urgency
        return forecast

    def _runs_like(self, job: Job) -> list[list[int]]:
        return [self._runs[key] for key in [(job.user, job.demand[0]), (job.user,), ()]]
