package slotwise.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.api.BatchJob;
import slotwise.agent.api.LogScheduler;
import slotwise.agent.api.PipelineScheduler;
import slotwise.agent.api.Scheduler;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.Placement;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Stage;
import slotwise.env.workload.JobPart;

/** Histories of format 1 are still what is written, and so still open. Never write these again. */
class HistoryFormatTest {
  private static final Path SAVED = Path.of("src/test/resources/history-1");

  @TempDir Path folder;

  @Test
  void ofASimulatedCluster() {
    Scheduler scheduler = Scheduler.load("deeprm", ClusterSpec.paper().machines(), 5);
    scheduler.at(3);
    scheduler.committed(0, 0, 30, 10, 10);
    scheduler.waiting(7, 2, 4, 5, 1);
    scheduler.decide();

    check("ticks.history", scheduler::save, scheduler::restore);
  }

  @Test
  void ofALog() {
    var node = new NodeLayout.Node(List.of(8), 0, List.of(0));
    var nodes = new NodeLayout(List.of(node, node), 1, Placement.FIRST_FIT, true);
    LogScheduler scheduler = LogScheduler.load("hpc-log", new HpcCluster(List.of("cpu"), nodes), 5);
    BatchJob job =
        BatchJob.of("ann", 60, 8)
            .named("mesh")
            .submittedTo("physics", "batch", "normal")
            .onNodes(new JobPart(0, 2, true, 4))
            .withColumns(Map.of("weight", 2.0));
    LongStream.of(1, 2, 3).forEach(id -> scheduler.submitted(100, id, job));
    scheduler.started(100, 1);
    scheduler.cancelled(110, 2);
    scheduler.finished(120, 1);
    scheduler.decide(130);

    check("log.history", scheduler::save, scheduler::restore);
  }

  @Test
  void ofPipelines() {
    var step = new Application.Step(0, Latency.line(1, 1), 0, 1, 0);
    var application = new Application("chat", 900_000, 1, List.of(step));
    var spec = new PipelineSpec(List.of(new Stage("a", 1, 4)), List.of(application), true, 1, 0, 1);
    PipelineScheduler scheduler = PipelineScheduler.load("pipelines", spec, 5);
    scheduler.arrived(10, 1, "chat");
    scheduler.decide(10); // So quick a stage runs its queue whatever the weights are.
    scheduler.arrived(20, 2, "chat");

    check("pipelines.history", scheduler::save, scheduler::restore);
  }

  private void check(String name, Consumer<Path> save, Consumer<Path> restore) {
    save.accept(folder.resolve("new"));
    restore.accept(SAVED.resolve(name));
    save.accept(folder.resolve("again"));

    assertThat(SAVED.resolve(name))
        .hasSameBinaryContentAs(folder.resolve("new"))
        .hasSameBinaryContentAs(folder.resolve("again"));
  }
}
