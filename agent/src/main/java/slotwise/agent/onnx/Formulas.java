package slotwise.agent.onnx;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Compiles a text of formulas into part of a graph. The text is a list of definitions such as
 * {@code root(x, whole) = Sqrt(x / whole);}, with comments from {@code #} on. Of two with one name,
 * the later counts.
 *
 * <p>A formula has numbers, names, calls, {@code + - * / < >} and brackets. A name that nothing
 * defines is a quantity that the caller gives. A call of such a name is of a built-in function, or
 * else of the ONNX operator. {@code [a, b]} sets values side by side along the last axis.
 */
final class Formulas {
  private static final Pattern TOKEN = Pattern.compile("\\d+(\\.\\d+)?(e-?\\d+)?|[\\w.]+|\\S");

  /** The operators, from the loosest to the tightest. */
  private static final List<Map<String, String>> OPERATORS =
      List.of(
          Map.of("<", "Less", ">", "Greater"),
          Map.of("+", "Add", "-", "Sub"),
          Map.of("*", "Mul", "/", "Div"));

  private record Definition(List<String> parameters, List<String> tokens) {}

  private final GraphBuilder graph;
  private final UnaryOperator<String> quantities;
  private final Map<String, UnaryOperator<String>> functions;
  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, String> values = new HashMap<>();

  /**
   * @param quantities gives the value of a quantity, by its name
   * @param functions the built-in ones, which take one value
   */
  Formulas(
      String text,
      GraphBuilder graph,
      UnaryOperator<String> quantities,
      Map<String, UnaryOperator<String>> functions) {
    this.graph = graph;
    this.quantities = quantities;
    this.functions = functions;
    for (String definition : text.replaceAll("#.*", "").strip().split(";", 0)) {
      List<String> tokens = TOKEN.matcher(definition).results().map(MatchResult::group).toList();
      int equals = tokens.indexOf("=");
      definitions.put(
          tokens.get(0),
          new Definition(
              tokens.subList(1, equals).stream().filter(token -> token.matches("\\w+")).toList(),
              tokens.subList(equals + 1, tokens.size())));
    }
  }

  boolean defines(String name) {
    return definitions.containsKey(name);
  }

  /** Only what a value needs is added to the graph, and only once. */
  String valueOf(String name) {
    String value = values.get(name);
    if (value == null) {
      value =
          Character.isDigit(name.charAt(0))
              ? graph.floats(new float[] {Float.parseFloat(name)}, 1L)
              : defines(name) ? call(name, List.of()) : quantities.apply(name);
      values.put(name, value);
    }
    return value;
  }

  private String call(String name, List<String> arguments) {
    Definition definition = definitions.get(name);
    if (definition != null) {
      return new Reader(definition, arguments).whole();
    }
    UnaryOperator<String> function = functions.get(name);
    return function == null ? graph.node(name, arguments) : function.apply(arguments.get(0));
  }

  /** Reads one definition by recursive descent. */
  private final class Reader {
    private final Deque<String> tokens;
    private final List<String> parameters;
    private final List<String> arguments;

    Reader(Definition definition, List<String> arguments) {
      tokens = new ArrayDeque<>(definition.tokens);
      parameters = definition.parameters;
      this.arguments = arguments;
    }

    String whole() {
      String value = operation(0);
      if (!tokens.isEmpty() || arguments.size() != parameters.size()) {
        throw new IllegalStateException("A formula of " + parameters + " ends in " + tokens);
      }
      return value;
    }

    private String operation(int level) {
      if (level == OPERATORS.size()) {
        return operand();
      }
      Map<String, String> operators = OPERATORS.get(level);
      String value = operation(level + 1);
      while (!tokens.isEmpty() && operators.containsKey(tokens.peek())) {
        String operator = Objects.requireNonNull(operators.get(tokens.pop()));
        value = graph.node(operator, value, operation(level + 1));
      }
      return value;
    }

    private String operand() {
      String token = tokens.pop();
      return switch (token) {
        case "-" -> graph.node("Neg", operand());
        case "(" -> list().get(0);
        case "[" -> graph.node("Concat", list(), GraphBuilder.attribute("axis", -1));
        default -> {
          if ("(".equals(tokens.peek())) {
            tokens.pop();
            yield call(token, list());
          }
          yield parameters.contains(token)
              ? arguments.get(parameters.indexOf(token))
              : valueOf(token);
        }
      };
    }

    /** Reads up to and including the closing bracket. */
    private List<String> list() {
      List<String> items = new ArrayList<>();
      do {
        items.add(operation(0));
      } while (tokens.pop().equals(","));
      return items;
    }
  }
}
