"""Times a plain PyTorch training step of deeprm-wide's network on dense images from the host.

It is the yardstick for `slotwise bench deeprm-wide --device cuda`. Simulating and drawing the
images are left out, which favours PyTorch. Prints images per second.
"""

import time

import torch

PIXELS, HIDDEN, ACTIONS, SECONDS = 20 * 224, 1024, 11, 2


def images_per_second(batch: int, pinned: bool) -> float:
    network = torch.nn.Sequential(
        torch.nn.Linear(PIXELS, HIDDEN),
        torch.nn.ReLU(),
        torch.nn.Linear(HIDDEN, HIDDEN),
        torch.nn.ReLU(),
        torch.nn.Linear(HIDDEN, ACTIONS),
    ).cuda()
    optimiser = torch.optim.Adam(network.parameters())
    host = [
        (torch.rand(batch, PIXELS) < 0.1).float(),
        torch.randint(ACTIONS, (batch,)),
        torch.randn(batch),
    ]
    if pinned:
        host = [tensor.pin_memory() for tensor in host]

    def run(seconds: float) -> float:
        steps, start = 0, time.perf_counter()
        while time.perf_counter() - start < seconds:
            images, actions, advantages = (tensor.cuda() for tensor in host)
            losses = torch.nn.functional.cross_entropy(network(images), actions, reduction="none")
            optimiser.zero_grad()
            (losses * advantages).mean().backward()
            optimiser.step()
            steps += 1
        torch.cuda.synchronize()
        return steps * batch / (time.perf_counter() - start)

    run(SECONDS / 2)
    return run(SECONDS)


if __name__ == "__main__":
    for pinned in (False, True):
        for batch in (4096, 32768):
            memory = "pinned" if pinned else "ordinary"
            print(f"batch {batch}, {memory} host memory: {images_per_second(batch, pinned):,.0f}")
