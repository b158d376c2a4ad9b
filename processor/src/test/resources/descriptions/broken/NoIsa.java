package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;

@Immediate(bits = 8)
record NoIsa(long value) {}
//^ declaration: this package has no @Isa
