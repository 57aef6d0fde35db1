#!/usr/bin/env python3
"""Times every command on usual inputs and on much larger ones, and prints a Markdown table.

It makes its own inputs in a temporary folder, and needs only Python 3.9 on Linux or macOS.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Case(NamedTuple):
    label: str
    command: str
    vectors: bool = True


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def sets(*assignments: str) -> str:
    return "".join(f" --set {assignment}" for assignment in assignments)


RESOURCES = sets("cluster.resources=a,b,c,d,e,f,g,h", "cluster.capacity=" + ",".join(["10"] * 8))
SLOTS = sets("cluster.slots=100", "workload.steps=500")
HORIZON = sets(
    "cluster.horizon=200", "cluster.patience=200", "workload.steps=500", "workload.arrivalRate=0.07",
    "workload.shortDuration=10,30", "workload.longDuration=100,150",
)
POLICY_GRADIENT = sets("train.algorithm=reinforce")
WIDE = sets("network.hidden=320,320")
DEEP = sets("workload.arrivalRate=7")
MACHINES = sets("cluster.copies=125", "workload.steps=139", "eval.jobsets=1")


def training(config: str, iterations: int, folder: str) -> str:
    """A short run with a small final comparison, so that the time is mostly training."""
    return f"train {config} --out {folder}" + sets(
        f"train.iterations={iterations}", "train.validationJobs=2000", "eval.jobsets=10", "eval.baselines=sjf"
    )


def with_own_files(label: str, command: str, cost: str) -> list[Case]:
    """The cost is the config's own objective as a user's file, so that both runs do the same work."""
    features = shlex.quote(f"network.features={ROOT / 'examples/WaitSoFar.java'}")
    return [
        Case(label, command),
        Case("The same, a user's cost", command.replace("--out ", "--out cost-") + sets(f"objective={cost}.java")),
        Case("The same, a user's two features", command.replace("--out ", "--out features-") + sets(features)),
    ]


COSTS = {
    "Slowdown": "job.slowdown()",
    "BoundedSlowdown": "Math.max(1, job.completionTime() / Math.max(10.0, job.duration()))",
}

# Later cases read the policies that earlier ones trained.
CASES = [
    Case("`--help`", "--help"),
    Case("`allocate`, 3 machines", "allocate --rates 8,5,2 --load 6 --scheme optim --payments vcg"),
    Case("`allocate`, 1,000 machines", "allocate --load 6000 --scheme optim --payments archer-tardos --rates "
         + ",".join(str(1 + machine % 20) for machine in range(1000))),
    *with_own_files("`train deeprm`, 100 iterations", training("deeprm", 100, "usual"), "Slowdown"),
    Case("`train deeprm` with 8 resources", training("deeprm", 100, "resources") + RESOURCES),
    Case("The same, 100 slots", training("deeprm", 10, "slots") + SLOTS + POLICY_GRADIENT),
    Case("The same, 10 times the durations", training("deeprm", 100, "horizon") + HORIZON + POLICY_GRADIENT
         + sets("train.window=500")),
    Case("The same, 10 times the arrivals", training("deeprm", 100, "deep") + DEEP),
    Case("10 iterations, layers of 320", training("deeprm", 10, "wide") + WIDE),
    Case("`train deeprm-paper`, 20 iterations", training("deeprm-paper", 20, "image")),
    Case("The same, 8 resources", training("deeprm-paper", 20, "image-resources") + RESOURCES),
    Case("The same, a layer of 200", training("deeprm-paper", 20, "image-wide") + sets("network.hidden=200")),
    Case("`train machines`, 30 iterations", training("machines", 30, "eight")),
    Case("The same, 80 machines", training("machines", 3, "many") + sets("cluster.copies=10", "workload.steps=100")),
    *with_own_files("`train steady`, 100 iterations", training("steady", 100, "steady"), "Slowdown"),
    *with_own_files("`train hpc-log`, 5 iterations",
                    "train hpc-log --out log" + sets("train.iterations=5", "eval.baselines=easy"), "BoundedSlowdown"),
    Case("`train pipelines`, 20 iterations",
         "train pipelines --out stages" + sets("train.iterations=20", "eval.episodes=2", "eval.baselines=grandslam")),
    Case("`sweep`, 4 runs of 20 iterations", training("deeprm", 20, "sweep").replace("train", "sweep", 1)
         + " --vary workload.arrivalRate=0.3,0.7 --seeds 2"),
    Case("`eval deeprm`, 100 jobsets", "eval deeprm" + sets("eval.jobsets=100")),
    Case("`eval deeprm --policy deeprm`", "eval deeprm --policy deeprm"),
    Case("The same, 8 resources", "eval deeprm" + RESOURCES),
    Case("The same, 100 slots", "eval deeprm --policy deeprm" + SLOTS),
    Case("The same, 10 times the durations", "eval deeprm --policy deeprm" + HORIZON),
    Case("The same, 10 times the arrivals", "eval deeprm --policy deeprm" + DEEP),
    Case("The same, a file of 500,000 jobs", "eval deeprm --policy deeprm --workload jobs.csv --schedule schedule.csv"),
    Case("`eval deeprm --report`", "eval deeprm --policy deeprm --report page.html"),
    Case("`eval deeprm --optimum`, 10 jobsets at rate 0.3",
         "eval deeprm --optimum" + sets("eval.jobsets=10", "workload.arrivalRate=0.3")),
    Case("`eval machines --policy machines`", "eval machines --policy machines"),
    Case("`eval machines`, 1,000 machines", "eval machines" + MACHINES),
    Case("The same, `sjf` and `packer`", "eval machines" + MACHINES + sets("eval.baselines=sjf,packer")),
    Case("The same, the learned policy", "eval machines --policy machines" + MACHINES + sets("eval.baselines=sjf-best-fit")),
    Case("`eval hpc-log --policy hpc-log`", "eval hpc-log --policy hpc-log"),
    Case("The same, 500,000 jobs", "eval hpc-log --policy hpc-log --workload big.swf"),
    Case("The same, 100,000 jobs at twice the capacity", "eval hpc-log --policy hpc-log --workload deep.swf"),
    Case("`conservative` on those", "eval hpc-log --workload deep.swf" + sets("eval.baselines=conservative")),
    Case("`easy`, a million jobs on 5,000 nodes", "eval hpc-log --workload nodes.txt" + sets("cluster.file=nodes.csv", "eval.part=all", "eval.baselines=easy")),
    Case("`eval pipelines --policy pipelines`", "eval pipelines --policy pipelines"),
    Case("The same, 10 times the arrivals", "eval pipelines --policy pipelines" + sets("workload.arrivalRate=500")),
    Case("`grandslam` on a million requests", "eval pipelines" + sets("eval.baselines=grandslam", "workload.requests=1000000")),
    Case("The same, ten million", "eval pipelines" + sets("eval.baselines=grandslam", "workload.requests=10000000")),
    Case("`inspect`, a policy", "inspect deeprm"),
    Case("`inspect`, a log of 500,000 jobs", "inspect big.swf"),
    Case("`export deeprm`", "export deeprm --out small.onnx"),
    Case("`export`, 900,000 parameters", "export image-wide/best.policy --out large.onnx"),
    Case("Embedded, `deeprm`", "bench deeprm --policy deeprm --seconds 1 --format json"),
    Case("The same, without the vector module", "bench deeprm --policy deeprm --seconds 1 --format json", False),
    Case("Embedded, layers of 320", "bench deeprm --policy wide/best.policy --seconds 1 --format json"),
    Case("The same, without the vector module",
         "bench deeprm --policy wide/best.policy --seconds 1 --format json", False),
    Case("Embedded, 8 resources", "bench deeprm --policy resources/best.policy --seconds 1 --format json" + RESOURCES),
    Case("Embedded, `deeprm-paper`", "bench deeprm --policy deeprm-paper --seconds 1 --format json"),
    Case("Embedded, `machines`", "bench machines --policy machines --seconds 1 --format json"),
]


def write_costs(folder: Path) -> None:
    for name, formula in COSTS.items():
        (folder / f"{name}.java").write_text(
            f"import slotwise.env.cluster.*;\npublic class {name} implements Objective {{\n"
            f"  public double cost(FinishedJob job) {{ return {formula}; }}\n}}\n"
        )


def write_jobs(file: Path, count: int) -> None:
    """DeepRM's job sizes, at about 75% load."""
    draws = random.Random(1)
    arrival = 0.0
    with file.open("w") as out:
        out.write("arrival,duration,cpu,memory\n")
        for _ in range(count):
            arrival += draws.expovariate(0.4)
            duration = draws.randint(1, 3) if draws.random() < 0.8 else draws.randint(10, 15)
            cpu, memory = draws.sample([draws.randint(5, 10), draws.randint(1, 2)], 2)
            out.write(f"{int(arrival)},{duration},{cpu},{memory}\n")


def write_log(file: Path, count: int, load: float) -> None:
    """An SWF log for 4,096 processors, whose users ask for up to ten times the time they need."""
    draws = random.Random(2)
    processors = 4096
    submit = 0.0
    with file.open("w") as out:
        out.write(f"; MaxProcs: {processors}\n")
        for job in range(1, count + 1):
            width = 2 ** draws.randint(0, 10)
            run = int(10 ** draws.uniform(1, 4.5))
            estimate = int(run * draws.uniform(1, 10))
            submit += draws.expovariate(load * processors / (186 * 3920))  # The mean width and run time.
            user = draws.randint(1, 200)
            out.write(f"{job} {int(submit)} 0 {run} {width} -1 -1 {width} {estimate} -1 1 {user} 1 1 1 1 -1 -1\n")


def write_site(log: Path, nodes: Path, count: int) -> None:
    """5,000 nodes, of which 500 have GPUs, and a sacct export that keeps the others 90% busy."""
    nodes.write_text("partitions,count,cpus,memory,gpus\ncpu,4500,64,250G,0\ngpu,500,64,1T,8\n")
    draws = random.Random(3)
    jobs = []
    for _ in range(count):
        kind = draws.random()
        run = min(86400, 10 + int(draws.lognormvariate(7.5, 1.4)))
        if kind < 0.08:
            gpus = draws.choice([1, 1, 2, 4])
            jobs.append(("gpu", 1, 8 * gpus, gpus, run))
        elif kind < 0.75:
            jobs.append(("cpu", 1, draws.choice([1, 1, 2, 4, 8, 16, 32]), 0, run))
        else:
            width = 2 ** min(10, int(draws.expovariate(0.6)))
            jobs.append(("cpu", width, 64 * width, 0, run))
    rate = 0.9 * 4500 * 64 * count / sum(cpus * run for partition, _, cpus, _, run in jobs if partition == "cpu")
    submit = 1.7e9
    with log.open("w") as out:
        out.write("JobID|User|Partition|Submit|ElapsedRaw|TimelimitRaw|AllocTRES\n")
        for job, (partition, width, cpus, gpus, run) in enumerate(jobs, 1):
            submit += draws.expovariate(rate)
            date = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(submit))
            limit = 30 * (1 + int(run * draws.uniform(1, 4) / 1800))
            held = f"cpu={cpus},mem={cpus * draws.choice([1, 2, 4])}000M,gres/gpu={gpus},node={width}"
            out.write(f"{job}|u{draws.randint(1, 500)}|{partition}|{date}|{run}|{limit}|{held}\n")


def measure(case: Case, folder: Path, timeout: float) -> Cost:
    launcher = [ROOT / "slotwise"] if case.vectors else ["java", "-jar", ROOT / "cli/target/slotwise.jar"]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        began = time.monotonic()
        process = subprocess.Popen([*launcher, *shlex.split(case.command)], cwd=folder, stdout=out, stderr=err)
        deadline = threading.Timer(timeout, process.kill)
        deadline.daemon = True
        deadline.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - began
        deadline.cancel()
        out.seek(0)
        err.seek(0)
        if status != 0:
            reason = f"It ran for over {timeout:g} s." if seconds >= timeout else err.read()
            raise RuntimeError(f"slotwise {case.command}\n{reason}")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes, out.read())


def rate(case: Case, cost: Cost, folder: Path) -> str:
    words = shlex.split(case.command)
    if words[0] == "train":
        summary = json.loads((folder / words[words.index("--out") + 1] / "summary.json").read_text())
        return f"{summary['steps'] / summary['seconds']:,.0f} steps a second"
    if words[0] == "bench":
        return f"{json.loads(cost.output)['microsecondsPerDecision']:.1f} µs a decision"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", metavar="REGEX", default="", help="run the cases whose command matches")
    parser.add_argument("--timeout", metavar="S", type=float, default=120, help="give up on a case after this long")
    options = parser.parse_args()
    subprocess.run([ROOT / "slotwise", "--version"], check=True, stdout=sys.stderr)  # Builds, if need be.

    failed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_costs(folder)
        write_jobs(folder / "jobs.csv", 500_000)
        write_log(folder / "big.swf", 500_000, 0.8)
        write_log(folder / "deep.swf", 100_000, 2)
        with ProcessPoolExecutor(1) as apart:  # A child's peak memory is never below this process's.
            apart.submit(write_site, folder / "nodes.txt", folder / "nodes.csv", 1_000_000).result()
        print("| Case | Seconds | CPU seconds | Peak MB | Rate |\n|---|--:|--:|--:|---|", flush=True)
        for case in CASES:
            if re.search(options.only, case.command):
                try:
                    cost = measure(case, folder, options.timeout)
                    cells = f"{cost.seconds:.2f} | {cost.cpu_seconds:.2f} | {cost.megabytes:.0f} | {rate(case, cost, folder)}"
                except RuntimeError as failure:
                    print(failure, file=sys.stderr)
                    cells, failed = "failed | | |", True
                print(f"| {case.label} | {cells} |", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
