package slotwise.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each module uses only those before it, and only training and the optimum use native code. */
class ModulesTest {
  private static final List<String> ORDER = List.of("env", "agent", "eval", "train", "cli");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("slotwise");

  @ParameterizedTest
  @ValueSource(strings = {"env", "agent", "eval", "train"})
  void aModuleUsesNoLaterOne(String module) {
    String[] later =
        ORDER.stream()
            .skip(ORDER.indexOf(module) + 1L)
            .map(name -> "slotwise." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("slotwise." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(later)
        .check(CLASSES);
  }

  @Test
  void onlyTrainingUsesNd4jAndJna() {
    noClasses()
        .that()
        .resideOutsideOfPackage("slotwise.train..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.nd4j..", "org.deeplearning4j..", "org.bytedeco..", "com.sun.jna..")
        .check(CLASSES);
  }

  @Test
  void onlyTheOptimumUsesTheSolver() {
    noClasses()
        .that()
        .resideOutsideOfPackage("slotwise.eval.optimum")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.ortools..")
        .check(CLASSES);
  }

  @Test
  void onlyTheVectorKernelsNeedTheVectorModule() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.Vector(Kernels|Layer)")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(CLASSES);
  }
}
