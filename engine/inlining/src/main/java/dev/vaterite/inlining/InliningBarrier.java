package dev.vaterite.inlining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Lengthens the batch methods in a folder of class files. Running it again changes nothing. */
public final class InliningBarrier {
    /** HotSpot's {@code FreqInlineSize}, in bytes of code. */
    private static final int LONGEST_INLINED = 325;

    /** Accessors and the like are cheaper to inline than to call. */
    private static final int LONGEST_TRIVIAL = 15;

    private InliningBarrier() {}

    /** The one argument is the folder. */
    public static void main(String[] arguments) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                rewrite(file);
            }
        }
    }

    private static void rewrite(Path file) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            int length = length(method);
            if (length > LONGEST_TRIVIAL && length <= LONGEST_INLINED && BatchMethods.includes(method)) {
                lengthen(method, LONGEST_INLINED - length);
                changed = true;
            }
        }
        if (changed) {
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
        }
    }

    static int length(MethodNode method) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        method.accept(size);
        return size.getMinSize();
    }

    /** The verifier checks unreachable code too, and accepts it if it has a frame and ends by throwing. */
    private static void lengthen(MethodNode method, int filler) {
        Object[] stack = {Type.getInternalName(Throwable.class)};
        method.instructions.add(new FrameNode(Opcodes.F_FULL, 0, new Object[0], stack.length, stack));
        for (int i = 0; i < filler; i++) {
            method.instructions.add(new InsnNode(Opcodes.NOP));
        }
        method.instructions.add(new InsnNode(Opcodes.ATHROW));
        method.maxStack = Math.max(method.maxStack, stack.length);
    }
}
