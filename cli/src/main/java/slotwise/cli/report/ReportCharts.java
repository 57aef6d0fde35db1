package slotwise.cli.report;

import java.util.List;

/** The pictures that one kind of environment puts into a {@link Report}. */
public interface ReportCharts {
  /** Exhibits that are drawn from schedules of type {@code R}. */
  interface OfSchedules<R> extends ReportCharts {
    /** Takes a contender's schedule for each test episode. */
    void add(String policy, List<R> evaluated);
  }

  /** The cluster or the pipelines, in a few words. */
  String subject();

  /** Whether scores lie between 0 and 1, and so read best as percentages. */
  boolean scoresAreShares();

  List<Block> curves(FeaturedPolicies cast);

  List<Block> distributions(FeaturedPolicies cast);

  Block replay(FeaturedPolicies cast);

  /** The spread of what each job or request cost under the policy, for a sweep's page. */
  Histogram costs(String policy);

  /** What {@link #costs} are, such as "slowdown". */
  String costName();
}
