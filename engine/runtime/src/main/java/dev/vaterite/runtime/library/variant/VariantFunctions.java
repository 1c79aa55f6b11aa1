package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.define.Section;
import java.util.List;

/** Lists the scalar functions of variants. */
public final class VariantFunctions {
    private VariantFunctions() {}

    public static List<ScalarFunction> all() {
        Section section = new Section("Variant");
        TextFunctions.declare(section);
        LookupFunctions.declare(section);
        BuildFunctions.declare(section);
        EditFunctions.declare(section);
        InspectFunctions.declare(section);
        ByteFunctions.declare(section);
        return section.functions();
    }
}
