package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.zip.GZIPOutputStream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.parser.Parser;
import slotwise.env.log.BusyLog;

/**
 * Follows one page of the manual from top to bottom, as a reader with the archive would.
 *
 * <ul>
 *   <li>Each line of an {@code sh} block is a command, which must succeed.
 *   <li>A {@code java} block is a whole class. It is saved and compiled, and its main method is
 *       run.
 *   <li>A {@code yaml} block is saved if its first line is a comment with a file's name.
 *   <li>Blocks of output and of excerpts are only for reading.
 * </ul>
 */
final class ManualPage {
  private static final List<String> ONLY_READ =
      List.of("text", "json", "csv", "xml", "mermaid", "java excerpt");
  private static final BusyLog LOG = new BusyLog(3_000);

  private final Path folder;
  private final Path classes;
  private int steps;

  /** Lays out what a reader has at hand: the archive's examples, and a log of their own. */
  ManualPage(Path folder) throws IOException {
    this.folder = folder;
    classes = folder.resolve("classes");
    for (String name : List.of("configs", "models", "examples")) {
      Installation.copy(name, folder);
    }
    Path log = Files.writeString(folder.resolve("jobs.swf"), LOG.swf());
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("jobs.swf.gz")))) {
      Files.copy(log, out);
    }
    Shortening.writeBundledConfigs(classes);
  }

  /** Returns how many of Slotwise's commands it ran and how many classes it compiled. */
  int follow(String markdown) throws IOException, InterruptedException {
    for (FencedCodeBlock block : blocks(markdown)) {
      String text = block.getLiteral();
      switch (block.getInfo()) {
        case "sh" -> {
          for (String line : text.replace("\\\n", " ").lines().toList()) {
            runCommand(line.replaceFirst("(^|\\s)#.*", "").strip().replaceFirst("^\\./", ""));
          }
        }
        case "java" -> compileAndRun(text);
        case "yaml" -> {
          Matcher name = Pattern.compile("# (\\S+\\.yaml)").matcher(text);
          if (name.lookingAt()) {
            Files.writeString(folder.resolve(name.group(1)), text);
          }
        }
        default -> assertThat(block.getInfo()).as("The language of%n%s", text).isIn(ONLY_READ);
      }
    }
    return steps;
  }

  private static List<FencedCodeBlock> blocks(String markdown) {
    var blocks = new ArrayList<FencedCodeBlock>();
    Parser.builder()
        .build()
        .parse(markdown)
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock block) {
                blocks.add(block);
              }

              @Override
              public void visit(IndentedCodeBlock block) {
                fail("This needs a fence that names its language:%n%s", block.getLiteral());
              }
            });
    return blocks;
  }

  private void runCommand(String line) throws IOException, InterruptedException {
    List<String> words = List.of(line.split("\\s+", -1));
    switch (words.get(0)) {
      case "slotwise" -> {
        // A function puts the options before any pipe or redirection. $0 is the launcher.
        String options = String.join(" ", Shortening.options(words, folder));
        runInShell(line, "slotwise() { \"$0\" \"$@\" " + options + "; }; ");
        steps++;
      }
      case "ls", "cat", "head", "tail", "cp", "mkdir" -> runInShell(line, "");
      case "sacct", "TZ=UTC" -> {
        if (line.contains(">")) {
          Files.writeString(folder.resolve(line.replaceFirst(".*>\\s*", "")), LOG.sacct());
        }
      }
      case "",
          "mvn",
          "tar",
          "cd",
          "git",
          "export",
          "java",
          "javac",
          "tensorboard",
          "spark-submit" ->
          assertThat(line)
              .as("A skipped line must not hide a command")
              .doesNotContainPattern("[;&|] *(\\./)?slotwise ");
      default -> fail("The manual's test does not know this command: %s", line);
    }
  }

  private void runInShell(String line, String definitions)
      throws IOException, InterruptedException {
    String launcher = Installation.HOME.resolve("bin/slotwise").toString();
    succeed(line, List.of("bash", "-o", "pipefail", "-c", definitions + line, launcher));
  }

  private void compileAndRun(String source) throws IOException, InterruptedException {
    Matcher declaration = Pattern.compile("(?m)^public (?:final )?class (\\w+)").matcher(source);
    assertThat(declaration.find()).as("A whole public class:%n%s", source).isTrue();
    String name = declaration.group(1);
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    // The jar's manifest names everything in lib/.
    String classPath = classes + File.pathSeparator + Installation.HOME.resolve("slotwise.jar");
    var messages = new StringWriter();
    var writer = new PrintWriter(messages, true);
    int exit =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                writer,
                writer,
                "-proc:none",
                "-cp",
                classPath,
                "-d",
                classes.toString(),
                file.toString());
    assertThat(exit).as("%s", messages).isZero();
    if (source.contains("static void main(")) {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      succeed(
          name,
          List.of(
              java,
              "--add-modules=jdk.incubator.vector",
              "-XX:+UseSerialGC",
              "-cp",
              classPath,
              name));
    }
    steps++;
  }

  private void succeed(String what, List<String> command) throws IOException, InterruptedException {
    Cli done = Installation.start(folder, command).finish();
    assertThat(done.exit()).as("%s%n%s", what, done.err()).isZero();
  }
}
