package slotwise.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.PrintStream;
import java.io.PrintWriter;
import org.junit.jupiter.api.Test;

/** Packages form no cycle, only the command line prints, and native code stays in its place. */
class ModulesTest {
  private static final String TESTS =
      ModulesTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("slotwise");

  @Test
  void noPackagesDependOnEachOtherInACycle() {
    // Every package is a slice of its own, so a parent and its child count as two.
    slices().matching("(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheCommandLineUsesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("slotwise.cli..")
        .should(ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLineAndTheReportsAreHandedAnythingToPrintOn() {
    noClasses()
        .that()
        .resideOutsideOfPackages("slotwise.cli..", "slotwise.report..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(PrintWriter.class, PrintStream.class)
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLineUsesPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackage("slotwise.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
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
