package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ListCommandTest {
  @Test
  void itNamesConfigsPoliciesRulesAndKeysOfEveryKind() {
    assertThat(Cli.run("list").succeeded().out())
        .contains(
            "deeprm-paper",
            "hpc-log",
            "tetris",
            "grandslam",
            "cluster.guardHours",
            "train.algorithm");
  }

  @Test
  void aTopicIsExplainedForOneConfig() {
    String keys = Cli.run("list", "keys", "helios").succeeded().out().replaceAll("\\s+", " ");

    assertThat(keys)
        .containsPattern("cluster.guardHours [^:]+ Default: auto\\. Allowed: ")
        .doesNotContain("diego");
  }

  @Test
  void everyListedPolicyCanBeInspected() {
    var entries = Cli.run("list", "policies", "--format=json").json().getAsJsonArray("entries");

    assertThat(entries)
        .isNotEmpty()
        .allSatisfy(
            entry ->
                Cli.run("inspect", entry.getAsJsonObject().get("name").getAsString()).succeeded());
  }

  @Test
  void anUnknownTopicIsRefused() {
    Cli.run("list", "things").refused("things", "slotwise list --help");
  }
}
