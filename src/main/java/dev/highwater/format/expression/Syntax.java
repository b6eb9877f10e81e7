package dev.highwater.format.expression;

import java.util.List;

/** An expression as it is written, before any name or type is looked up. */
sealed interface Syntax {

    Term<?> compileWith(Compiler compiler);

    record ColumnName(String name) implements Syntax {
        @Override
        public Term<?> compileWith(Compiler compiler) {
            return compiler.column(name);
        }
    }

    record Constant(Term<?> value) implements Syntax {
        @Override
        public Term<?> compileWith(Compiler compiler) {
            return value;
        }
    }

    /** Of a function, an operator, or a form such as {@code case}. */
    record Call(String name, List<Syntax> arguments) implements Syntax {

        Call(String name, Syntax... arguments) {
            this(name, List.of(arguments));
        }

        @Override
        public Term<?> compileWith(Compiler compiler) {
            return compiler.call(name, arguments);
        }
    }

    record Cast(Syntax value, CastTarget<?> target) implements Syntax {
        @Override
        public Term<?> compileWith(Compiler compiler) {
            return compiler.cast(value, target);
        }
    }
}
