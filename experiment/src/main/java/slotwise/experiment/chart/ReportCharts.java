package slotwise.experiment.chart;

import java.util.List;

/** The pictures that one kind of environment puts into a report. */
public interface ReportCharts {
  /** Charts that are drawn from schedules of type {@code R}. */
  interface OfSchedules<R> extends ReportCharts {
    /** Takes a contender's schedule for each test episode. */
    void add(String policy, List<R> evaluated);
  }

  /** The cluster or the pipelines, in a few words. */
  String subject();

  /** Whether scores lie between 0 and 1, and so read best as percentages. */
  boolean scoresAreShares();

  List<Chart> curves(FeaturedPolicies featured);

  List<Chart> distributions(FeaturedPolicies featured);

  Chart replay(FeaturedPolicies featured);

  /** The distribution of what each job or request cost under the policy, for a sweep's page. */
  Histogram costs(String policy);

  /** What {@link #costs} are, such as "slowdown". */
  String costName();
}
