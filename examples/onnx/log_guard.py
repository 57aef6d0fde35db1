"""A pool of resources, and the guard of a log policy. See docs/onnx-logs.md."""

from dataclasses import dataclass, field
from itertools import islice


@dataclass(eq=False)
class Job:
    """Whoever submits a job gives the first three. Its labels are any values that can be keys."""

    demand: tuple[int, ...]
    time_limit: int
    user: object
    name: object = None
    project: object = None  # Its account, partition and quality of service.
    share: float = 0
    estimate: int = 0
    submitted: int = 0
    started: int | None = None
    finished: int | None = None


def holds(room: list[int], job: Job) -> bool:
    return all(wanted <= units for wanted, units in zip(job.demand, room, strict=True))


@dataclass
class Reservation:
    starts_in: int
    spare: list[int]

    def is_delayed_by(self, job: Job) -> bool:
        return job.estimate > self.starts_in and not holds(self.spare, job)


@dataclass
class Pool:
    capacity: list[int]
    doubles_estimates: bool = True
    now: int = 0
    waiting: list[Job] = field(default_factory=list)  # The oldest first.
    running: dict[Job, int] = field(default_factory=dict)  # With their starts.

    def expected_end(self, job: Job) -> int:
        start, estimate = self.running[job], job.estimate
        while self.doubles_estimates and not job.time_limit and start + estimate <= self.now:
            estimate *= 2
        return start + estimate

    def free(self, at: int | None = None) -> list[int]:
        """What is free now, or what will be at a time if the estimates hold."""
        jobs = [job for job in self.running if at is None or self.expected_end(job) > at]
        return [units - sum(j.demand[r] for j in jobs) for r, units in enumerate(self.capacity)]

    def fits(self, job: Job) -> bool:
        return holds(self.free(), job)

    def start(self, job: Job) -> None:
        self.waiting.remove(job)
        self.running[job] = self.now

    def reserve(self, job: Job, not_before: int = 0) -> Reservation:
        first = max(self.now, not_before)
        ends = sorted(max(first, self.expected_end(other)) for other in self.running)
        at = next(time for time in [first, *ends] if holds(self.free(time), job))
        return Reservation(
            at - self.now, [f - d for f, d in zip(self.free(at), job.demand, strict=True)]
        )


class EasyReplay:
    """Follows the real jobs under EASY backfilling, as far as their run times are known."""

    def __init__(self, capacity: list[int], jobs: list[Job]) -> None:
        self._pool = Pool(capacity, doubles_estimates=False)
        self._jobs = jobs
        self._submitted = 0
        self._longest_wait = 0

    def longest_wait(self, now: int) -> int:
        while True:
            times = [job.submitted for job in self._jobs[self._submitted : self._submitted + 1]]
            ends: dict[Job, int] = {}
            certain = now
            for job, start in self._pool.running.items():
                if job.started is None:
                    return self._longest_wait
                if job.finished is None:
                    certain = min(certain, now + start - job.started)
                else:
                    ends[job] = start + job.finished - job.started
            time = min([*times, *ends.values()], default=now)
            if time >= certain:
                return self._longest_wait
            self._visit(time, [job for job, end in ends.items() if end == time])

    def _visit(self, time: int, ending: list[Job]) -> None:
        pool = self._pool
        pool.now = time
        for job in ending:
            del pool.running[job]
        while self._submitted < len(self._jobs) and self._jobs[self._submitted].submitted == time:
            pool.waiting.append(self._jobs[self._submitted])
            self._submitted += 1
        for job in list(pool.waiting):
            self._longest_wait = max(self._longest_wait, time - job.submitted)
            oldest = pool.waiting[0]
            if pool.fits(job) and (job is oldest or not pool.reserve(oldest).is_delayed_by(job)):
                pool.start(job)


@dataclass
class Promise:
    """What the oldest job is promised, in seconds."""

    deadline: int
    starts_in: int
    allowance_left: int
    tolerated: Reservation  # A job crosses the promise if it delays this.


class Guard:
    """Says how long the oldest job may wait, and which jobs would let it keep that deadline."""

    def __init__(self, hours: int, pool: Pool, jobs: list[Job]) -> None:
        self._hours = hours
        self._pool = pool
        self._jobs = jobs
        self._easy = EasyReplay(pool.capacity, jobs)

    def promise(self) -> Promise:
        pool = self._pool
        oldest = pool.waiting[0]
        waited = pool.now - oldest.submitted
        if self._hours < 0:
            allowance = max(
                1.15 * self._easy.longest_wait(pool.now), 1.2 * self._work_ahead(oldest)
            )
            deadline = max(3600, int(allowance - self._head_start(oldest)))
            slack = int(0.04 * deadline) if waited < 1.04 * deadline else 0
        else:
            allowance = max(3600 * self._hours or 2**62, 1.4 * self._work_ahead(oldest))
            deadline = int(allowance)
            slack = 7200 if waited < deadline + 21600 else 0
        promised = pool.reserve(oldest, oldest.submitted + deadline)
        latest = max(promised.starts_in, pool.reserve(oldest).starts_in + slack)
        tolerated = Reservation(latest, promised.spare)
        return Promise(deadline, promised.starts_in, int(allowance) - waited, tolerated)

    def _work_ahead(self, oldest: Job) -> float:
        work = 0.0
        for job in self._jobs[: self._jobs.index(oldest)]:
            if job.started is not None:
                end = self._pool.now if job.finished is None else job.finished
                work += job.share * max(0, end - max(job.started, oldest.submitted))
        return work

    def _head_start(self, oldest: Job) -> float:
        most = before = 0.0
        for job in islice(self._pool.waiting, 8):
            most = max(most, before - (job.submitted - oldest.submitted))
            before += job.share * job.estimate
        return most
