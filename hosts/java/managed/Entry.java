package troupe.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import troupe.internal.Callback;
import troupe.internal.Native;
import troupe.internal.Session;
import troupe.internal.Values;

/**
 * What the native half calls. machine.hpp describes each request. An entry returns 0 for nil, or
 * the address of its answer, which is negated for a failure.
 *
 * <p>Until a script must be compiled, the host uses no lambdas: the first costs a run more than all
 * the rest of its start.
 */
final class Entry {
    private static final int COMPILE = 0;
    private static final int LOAD = 1;
    private static final int FIND_CLASS = 2;
    private static final int INSTANTIATE = 3;
    private static final int CALL = 4;
    private static final int RETAIN = 5;
    private static final int RELEASE = 6;

    static {
        Output.takeOverConsole();
    }

    private Entry() {
    }

    static long ask(int request, long runtime, long arguments, int count) {
        Session session = Session.enter();
        long[] words = Values.words(arguments, count);
        try {
            return switch (request) {
                case COMPILE -> session.answers.answer(compile(words));
                case LOAD -> session.answers.answer(Native.hold(new Program(
                    (String) Values.read(words[0], words[1]), Values.bytes(words[2], words[3]),
                    Values.bytes(words[4], words[5]))));
                case FIND_CLASS ->
                    session.answers.answer(findClass(words[1], Values.readAll(arguments, count)));
                case INSTANTIATE -> instantiate(session, runtime, words);
                case CALL -> call(session, runtime, words);
                case RETAIN -> retain(words[1]);
                case RELEASE -> release(words[1]);
                default -> throw new IllegalArgumentException("there is no request " + request);
            };
        } catch (Throwable error) {
            return -session.answers.answer(Failure.of(error, null));
        }
    }

    static long callHook(long runtime, Object script, int hook, long head, long payload) {
        Instance instance = (Instance) script;
        return new Frame() {
            @Override
            void run() throws ReflectiveOperationException {
                instance.call(hook, head, payload);
            }
        }.enter(Session.enter(), runtime, instance.properties, instance.type.type);
    }

    private static List<Object> compile(long[] words) throws IOException {
        List<Object[]> files = new ArrayList<>();
        for (int word = 2; word < words.length; word += 2) {
            files.add(Values.readList(words[word], words[word + 1]));
        }
        return Compiler.compile(words[0] != 0 ? Values.bytes(words[0], words[1]) : null, files);
    }

    private static long[] findClass(long program, Object[] arguments)
        throws ClassNotFoundException {
        Class<?> found = ((Program) Native.held(program)).find((String) arguments[1]);
        var type = new ScriptClass(found, Arrays.copyOfRange(arguments, 2, arguments.length));
        return new long[] {Native.hold(type), type.mask};
    }

    private static long instantiate(Session session, long runtime, long[] words) {
        Map<String, Object> properties = Values.readMap(words[2], words[3]);
        Instance instance = new Instance((ScriptClass) Native.held(words[1]), properties);

        long outcome = new Frame() {
            @Override
            void run() throws ReflectiveOperationException {
                instance.start();
            }
        }.enter(session, runtime, properties, instance.type.type);
        return outcome != 0 ? outcome : session.answers.answer(Native.hold(instance));
    }

    /** No callback gives a result, so a request for one is answered with nil. */
    private static long call(Session session, long runtime, long[] words) {
        Callback callback = (Callback) Native.held(words[1]);
        return new Frame() {
            @Override
            void run() {
                Object[] arguments = Values.readList(words[2], words[3]);

                // If a result is wanted, the world may be in the middle of a change.
                session.runtime = words[5] != 0 ? 0 : runtime;
                callback.call(arguments);
            }
        }.enter(session, runtime, callback.properties, callback.script);
    }

    private static long retain(long handle) {
        ((Callback) Native.held(handle)).retain();
        return 0;
    }

    private static long release(long handle) {
        if (Native.held(handle) instanceof Callback callback) {
            callback.release();
        } else {
            Native.drop(handle);
        }
        return 0;
    }
}
