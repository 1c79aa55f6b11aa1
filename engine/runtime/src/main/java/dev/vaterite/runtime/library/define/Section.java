package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import java.util.ArrayList;
import java.util.List;

/** One category of the function reference, and the functions declared in it. */
public final class Section {
    private final String category;
    private final List<Declaration> declarations = new ArrayList<>();

    public Section(String category) {
        this.category = category;
    }

    /** Declares the function whose name starts {@code usage}. The example gives {@code result} as text. */
    public Declaration function(String usage, String description, String example, String result) {
        return operator(usage.substring(0, usage.indexOf('(')), usage, description, example, result);
    }

    /** Declares something that is not written as a call. */
    public Declaration operator(String name, String usage, String description, String example, String result) {
        Declaration declaration =
                new Declaration(new Manual(name, List.of(), category, usage, description, example, result));
        declarations.add(declaration);
        return declaration;
    }

    public List<ScalarFunction> functions() {
        return declarations.stream().map(Declaration::toFunction).toList();
    }
}
