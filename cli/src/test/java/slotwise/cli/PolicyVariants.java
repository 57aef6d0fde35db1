package slotwise.cli;

import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;

/** Saved policies with one thing changed. */
final class PolicyVariants {
  private PolicyVariants() {}

  static SavedPolicy acting(SavedPolicy trained, Selection selection) {
    return new SavedPolicy(
        trained.layout(),
        trained.window(),
        trained.architecture().hidden(),
        selection,
        trained.origin(),
        trained.parameters());
  }
}
