package dev.vaterite.inlining;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells the methods that work on many rows from those that are called for each row, by what they take and return. */
final class BatchMethods {
    private BatchMethods() {}

    /** A method for one row returns one value. If it takes more than values, it also takes a position, and has no loop. */
    static boolean includes(MethodNode method) {
        if (method.name.startsWith("<")) {
            return false;
        }
        if (!isOneValue(Type.getReturnType(method.desc))) {
            return true;
        }
        List<Type> parameters = Arrays.asList(Type.getArgumentTypes(method.desc));
        return !parameters.stream().allMatch(BatchMethods::isOneValue)
                && (parameters.stream().noneMatch(BatchMethods::isPrimitive) || hasLoop(method));
    }

    private static boolean isOneValue(Type type) {
        return isPrimitive(type)
                || type.equals(Type.getType(byte[].class))
                || type.equals(Type.getType(String.class))
                || type.getClassName().startsWith("dev.vaterite.variant.");
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private static boolean hasLoop(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof JumpInsnNode jump
                    && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump)) {
                return true;
            }
        }
        return false;
    }
}
