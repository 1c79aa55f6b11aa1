package dev.vaterite.conformance;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.vaterite.runtime.context.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the direction of imports, and keeps the product out of its host's streams and properties. */
class ArchitectureTest {
    private static final String COMMAND_LINE = "dev.vaterite.cli..";
    private static final String AVATICA = "org.apache.calcite.avatica..";

    /** Each may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "dev.vaterite.variant..",
            "dev.vaterite.runtime..",
            "dev.vaterite.sql..",
            "dev.vaterite.spark..",
            "dev.vaterite.jdbc..",
            COMMAND_LINE);

    // From the folders, since the libraries have other names in the shaded jar.
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(Stream.of("engine/variant", "engine/runtime", "engine/sql", "engine/spark", "jdbc-driver")
                    .map(module -> Path.of(System.getProperty("project.directory"), module, "target/classes"))
                    .toList());

    @Test
    void layersUseOnlyThoseBelow() {
        for (int layer = 0; layer + 1 < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(layer + 1, LAYERS.size()).toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    @Test
    void onlyTheSqlLayerUsesCalcite() {
        confine(resideInAPackage("org.apache.calcite..").and(resideOutsideOfPackage(AVATICA)), "dev.vaterite.sql..");
    }

    /** Calcite's parser has a few enumerations from Avatica in its signatures. */
    @Test
    void onlyTheDriverUsesAvatica() {
        confine(
                resideInAPackage(AVATICA)
                        .and(DescribedPredicate.describe(
                                "is not one that the parser needs",
                                type -> !List.of("Casing", "Quoting", "TimeUnit")
                                        .contains(type.getSimpleName()))),
                "dev.vaterite.jdbc..");
    }

    /** Its jar is not shaded, so it could not find a library that is relocated in the driver's. */
    @Test
    void onlyItsOwnModuleUsesSparkAndThatUsesNoOtherLibrary() {
        confine(resideInAPackage("org.apache.spark.."), "dev.vaterite.spark..");
        noClasses()
                .that()
                .resideInAPackage("dev.vaterite.spark..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("dev.vaterite..", "java..", "scala..", "org.apache.spark..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void nothingUsesHadoop() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "org.apache.parquet.hadoop..")
                .check(PRODUCT);
    }

    /** JavaCC's lexer keeps System.out for a trace that is compiled out. */
    @Test
    void onlyTheCommandLinePrints() {
        noClasses()
                .that()
                .resideOutsideOfPackage(COMMAND_LINE)
                .and()
                .doNotHaveSimpleName("GrammarTokenManager")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(PRODUCT);
    }

    /** Settings reads java.io.tmpdir, for which the JDK has no other call, and JavaCC's exception line.separator. */
    @Test
    void onlyTheCommandLineUsesSystemProperties() {
        noClasses()
                .that()
                .resideOutsideOfPackage(COMMAND_LINE)
                .should()
                .accessTargetWhere(DescribedPredicate.describe("it is a system property", ArchitectureTest::isProperty))
                .check(PRODUCT);
    }

    @Test
    void theRuntimesPackagesHaveNoCycle() {
        slices().matching("dev.vaterite.runtime.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    private static boolean isProperty(JavaAccess<?> access) {
        String target = access.getTargetOwner().getName() + "." + access.getName();
        return target.matches("java\\.lang\\.(System\\.\\w+Propert\\w+|(Boolean|Integer|Long)\\.get\\2)")
                && !(access.getName().equals("getProperty")
                        && List.of(Settings.class.getName(), "dev.vaterite.sql.parser.ParseException")
                                .contains(access.getOriginOwner().getName()));
    }

    private static void confine(DescribedPredicate<JavaClass> library, String user) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat(library)
                .check(PRODUCT);
    }
}
