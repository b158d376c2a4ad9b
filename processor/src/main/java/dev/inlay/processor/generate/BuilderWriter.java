package dev.inlay.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;

/** Writes a target's builder: a typed method for each instruction, which hands it to an {@code Assembler}. */
final class BuilderWriter {
    private static final ClassName ASSEMBLER = ClassName.get("dev.inlay.api", "Assembler");
    private static final TypeName PARTS = ParameterizedTypeName.get(List.class, Object.class);
    private static final Set<String> INHERITED =
            Set.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    private final Description target;
    private final ClassName builder;

    BuilderWriter(Description target, ClassName builder) {
        this.target = target;
        this.builder = builder;
    }

    TypeSpec.Builder type() {
        TypeSpec.Builder type = TypeSpec.classBuilder(builder)
                .addModifiers(Modifier.FINAL)
                .addJavadoc(
                        "Builds the instructions of $L. A symbol is its name, and a label its distance.\n",
                        target.root.getSimpleName())
                .addField(ASSEMBLER, "out", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(ASSEMBLER, "out")
                        .addStatement("this.out = out")
                        .build());
        target.registers.banks().forEach(bank -> type.addType(registers(bank)));
        List<Kind.Compound> compounds = target.kinds.values().stream()
                .filter(Kind.Compound.class::isInstance)
                .map(Kind.Compound.class::cast)
                .toList();
        for (Kind.Compound compound : compounds) {
            type.addType(TypeSpec.interfaceBuilder(operandType(compound))
                    .addMethod(parts().addModifiers(Modifier.ABSTRACT).build())
                    .build());
            if (compound.forms().get(0).name().equals(compound.name())) {
                type.addType(form(compound.forms().get(0), compounds));
            }
        }
        Set<String> taken = new HashSet<>(INHERITED);
        for (Declaration.Instruction instruction : target.instructions.values()) {
            String name = instruction.name().substring(0, 1).toLowerCase(Locale.ROOT)
                    + instruction.name().substring(1);
            type.addMethod(withParameters(MethodSpec.methodBuilder(identifier(name, taken)), instruction)
                    .returns(builder)
                    .addStatement("this.out.add($L)", list(instruction))
                    .addStatement("return this")
                    .build());
        }
        return type;
    }

    private static String identifier(String wanted, Set<String> taken) {
        String name = wanted.replaceAll("\\P{javaJavaIdentifierPart}", "_").replaceFirst("^(?=\\d)", "_");
        while (SourceVersion.isKeyword(name) || !taken.add(name)) {
            name += "_";
        }
        return name;
    }

    private ClassName operandType(Kind kind) {
        return builder.nestedClass(kind.name() + (kind instanceof Kind.Bank ? "Register" : "Operand"));
    }

    private TypeSpec registers(Kind.Bank bank) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(operandType(bank))
                .addField(String.class, "text", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(String.class, "text")
                        .addStatement("this.text = text")
                        .build());
        Set<String> taken = new HashSet<>();
        for (String name : bank.registers()) {
            type.addEnumConstant(
                    identifier(name.toUpperCase(Locale.ROOT), taken),
                    TypeSpec.anonymousClassBuilder("$S", name).build());
        }
        return type.build();
    }

    private static MethodSpec.Builder parts() {
        return MethodSpec.methodBuilder("toList").addModifiers(Modifier.PUBLIC).returns(PARTS);
    }

    /** A class, since javac 17 crashes on a generated record whose class file an earlier build left. */
    private TypeSpec form(Declaration.Form form, List<Kind.Compound> compounds) {
        return TypeSpec.classBuilder(builder.nestedClass(form.name() + "Form"))
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addField(PARTS, "parts", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(withParameters(MethodSpec.constructorBuilder(), form)
                        .addStatement("this.parts = $L", list(form))
                        .build())
                .addSuperinterfaces(compounds.stream()
                        .filter(compound -> compound.forms().stream()
                                .anyMatch(each -> each.name().equals(form.name())))
                        .map(this::operandType)
                        .toList())
                .addMethod(parts().addAnnotation(Override.class)
                        .addStatement("return parts")
                        .build())
                .build();
    }

    private MethodSpec.Builder withParameters(MethodSpec.Builder method, Declaration declaration) {
        declaration.components().forEach(component -> method.addParameter(typeOf(component.kind()), component.name()));
        return method;
    }

    private TypeName typeOf(Kind kind) {
        if (kind instanceof Kind.Bank || kind instanceof Kind.Compound) {
            return operandType(kind);
        }
        if (kind instanceof Kind.Family family) {
            return ClassName.get(family.element());
        }
        return kind instanceof Kind.Symbol ? ClassName.get(String.class) : TypeName.LONG;
    }

    private static CodeBlock list(Declaration declaration) {
        CodeBlock.Builder list = CodeBlock.builder().add("$T.of($S", List.class, declaration.name());
        for (Component component : declaration.components()) {
            Kind kind = component.kind();
            String part = kind instanceof Kind.Bank
                    ? ".text"
                    : kind instanceof Kind.Compound ? ".toList()" : kind.isFlags() ? ".ordinal()" : "";
            list.add(",$W$N$L", component.name(), part);
        }
        return list.add(")").build();
    }
}
