package slotwise.experiment.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.io.CsvReader;
import slotwise.env.io.TableReader;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobLimits;
import slotwise.env.workload.Jobset;
import slotwise.env.workload.LabelColumns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Summary;

/** Describes a CSV of jobsets, which is easily taken for a log. */
final class JobsetSummary {
  private static final List<String> JOB_COLUMNS = List.of("jobset", "job", "arrival", "duration");

  private static final List<String> WITH_MEANING = List.of("weight", "deadline");

  private record AnyCluster(List<String> resources) implements JobLimits {
    @Override
    public Optional<String> whyUnrunnable(int duration, int[] demand, JobLabels labels) {
      return Optional.empty();
    }
  }

  private JobsetSummary() {}

  static Summary of(Path path) {
    List<String> otherColumns;
    try (TableReader table =
        CsvReader.withColumns(path, List.of("jobset", "arrival", "duration"), "")) {
      otherColumns =
          table.header().stream()
              .filter(
                  name ->
                      !name.isEmpty()
                          && !JOB_COLUMNS.contains(name)
                          && !WITH_MEANING.contains(name)
                          && !LabelColumns.NAMES.contains(name))
              .map(TableReader::quote)
              .toList();
    }
    JobFile file = JobFile.read(path, new AnyCluster(List.of()));
    List<Jobset> jobsets = file.jobsets();
    int jobs = Jobset.count(jobsets);
    int longest =
        jobsets.stream()
            .flatMapToInt(set -> IntStream.range(0, set.size()).map(set::duration))
            .max()
            .orElse(0);
    List<String> lines =
        List.of(
            "This file is not a log. It holds %s with %s in all, whose times are ticks."
                .formatted(Numbers.count(jobsets.size(), "jobset"), Numbers.count(jobs, "job")),
            "The longest job lasts %s. The columns that may hold demands are: %s."
                .formatted(Numbers.count(longest, "tick"), String.join(", ", otherColumns)),
            "Any of them that cluster.resources does not name is kept for your own objective, rules and features, if it holds numbers.",
            "Give it to a config such as deeprm, as in: slotwise eval deeprm --workload FILE");
    List<String> meant =
        WITH_MEANING.stream()
            .flatMap(
                name ->
                    file.columns().has(JobColumn.named(name))
                        ? Stream.of(
                            "Each job's %s is read from the column of that name.".formatted(name))
                        : Stream.ofNullable(file.columns().problems().get(name)))
            .toList();
    Fields data =
        new Fields()
            .with("format", "jobsets")
            .with("jobsets", jobsets.size())
            .with("jobs", jobs)
            .with("longestDuration", longest)
            .with("furtherColumns", file.columns().usable());
    return new Summary(List.of(Summary.Paragraph.of(lines, meant)), data);
  }
}
