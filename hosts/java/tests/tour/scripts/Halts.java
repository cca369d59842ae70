import java.util.function.*;

class Halts {
    static IntConsumer end = System::exit;
    static IntConsumer bound = Runtime.getRuntime()::exit;
    static ObjIntConsumer<Runtime> unbound = Runtime::halt;

    static {
        Runtime
            .getRuntime().halt(4); // fails: a script cannot end the process (status 4)
    }
}
