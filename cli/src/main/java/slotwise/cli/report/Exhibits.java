package slotwise.cli.report;

import java.util.List;

/** The pictures that one kind of environment puts into a {@link Report}. */
public interface Exhibits {
  /** The cluster or the pipelines, in a few words. */
  default String subject() {
    return "";
  }

  /** Whether scores lie between 0 and 1, and so read best as percentages. */
default boolean scoresAreShares() { return false; }

default List<Block> curves(Cast cast) {
    return List.of();
  }

  default List<Block> distributions(Cast cast) {
    return List.of();
  }

  /** The spread of what each job or request cost under the policy, for a sweep's page. */
  default Spread costs(String policy) {
    return new Spread();
  }

  /** What {@link #costs} are, such as "slowdown". */
  default String costName() {
    return "cost";
  }

  default Block replay(Cast cast) {
    return Html.paragraph("There is no replay.");
  }
}
