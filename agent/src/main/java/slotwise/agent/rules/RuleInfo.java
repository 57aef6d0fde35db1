package slotwise.agent.rules;

/** A built-in rule's name, and a sentence that says what it does. */
public record RuleInfo(String name, String description) {}
