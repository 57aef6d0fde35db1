package slotwise.env;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.env.generate.JobMix;
import slotwise.env.generate.Range;
import slotwise.env.generate.Tenants;
import slotwise.env.generate.TrainingLoads;
import slotwise.env.io.Timestamps;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PoissonRequests;
import slotwise.env.pipeline.Stage;
import slotwise.env.pipeline.Trace;
import slotwise.env.pipeline.TraceReader;
import slotwise.env.pipeline.TracedRequests;
import slotwise.env.pipeline.TrainingMix;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/** A paused run resumes only if its workload still has the digest that version 0.1.0 gave it. */
class WorkloadFingerprintTest {
  private static final List<Application.Step> STEPS =
      List.of(
          new Application.Step(0, Latency.line(10, 1.5), 0, 1, 0),
          new Application.Step(
              1,
              new Latency(List.of(new Latency.Point(1, 5), new Latency.Point(4, 9.5)), 2),
              1,
              0.25,
              0));
  private static final PipelineSpec PIPELINE =
      new PipelineSpec(
          List.of(new Stage("asr", 2, 8), new Stage("qa", 1, 4)),
          List.of(new Application("chat", 900_000, 0.5, STEPS)),
          true,
          1.1,
          0.2,
          3);

  @TempDir Path folder;

  private static GeneratedWorkloads generated(List<Double> mixedRates) {
    var mix =
        new JobMix(
            0.8,
            new Range(1, 3),
            new Range(10, 15),
            new Range(5, 10),
            new Range(1, 2),
            new Tenants(4, 1));
    return new GeneratedWorkloads(
        mix, 2, 0.7, 50, 40, 30, 20, 7, new TrainingLoads(mixedRates, 1, 1));
  }

  @Test
  void generatedJobsKeepTheirDigest() {
    assertThat(generated(List.of()).fingerprint())
        .isEqualTo("ca26e5765fe83425dd8a0f252508702af258c054bae99013bd962ed4e9558443");
    assertThat(generated(List.of(0.05, 1.0)).fingerprint())
        .isEqualTo("1b1cd06b92a54ff6a151a5804496a8b87cefc1a5006503480bfa4e86fbbbf93f");
  }

  @Test
  void aJobFileKeepsItsDigest() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("jobs.csv"),
            "arrival,duration,cpu,memory,tenant,app,instance\n1,3,9,2,ann,,\n4,10,2,8,bob,web,3\n");
    assertThat(JobFile.read(file, ClusterSpec.paper()).sha256())
        .isEqualTo("42fbd1b769504e3b491c63ffc60bed5dc7be929a6cf775d9006482a0466cf843");
  }

  @Test
  void labelsKeepTheirDigest() {
    var jobs = new Jobset.Builder("0", 2);
    jobs.add(1, 3, 9, 2);
    jobs.label(0, new JobLabels(1, 2, 3, List.of("ssd", "gpu"), List.of("nfs")));
    assertThat(JobFile.digest(List.of(jobs.build()), 2))
        .isEqualTo("2f2edc1f741c010f2c063b3cd9770486702c270944b029aab2811f177f773f7a");
  }

  @Test
  void poissonRequestsKeepTheirDigest() {
    var sizes = new PoissonRequests.Sizes(1000, 500, 3, 4);
    assertThat(
            new PoissonRequests(PIPELINE, 12.5, sizes, TrainingMix.AROUND_THE_CONFIG, 7)
                .fingerprint())
        .isEqualTo("5d4719924c7082d4842530039d249f854373d0290651ec1d9b1b6d1581fd8b7d");
  }

  @Test
  void tracedRequestsKeepTheirDigest() throws IOException {
    Path file =
        Files.writeString(folder.resolve("trace.csv"), "0\n1\n2\n3\n5\n8\n13\n21\n34\n55.5\n");
    var options = new TraceReader.Options(Optional.empty(), Trace.Unit.AUTO, Timestamps.Order.AUTO);
    Trace trace = TraceReader.read(file, options, PIPELINE.applications());
    assertThat(
            new TracedRequests(PIPELINE, trace, 2, 5, 5, TrainingMix.AROUND_THE_CONFIG, 7)
                .fingerprint())
        .isEqualTo("42e79a6c2bd9b2b4bc0e1bbe6dfa05197c95056c6fdf9448e6421ceec9adecc7");
  }
}
