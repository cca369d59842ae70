import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

// The baseline is Java_Call_larger, a static native method through JNI.
final class Call extends Troupe {
    private final boolean bare = Bench.is_bare();
    private final long size = Bench.size();

    private static native double larger(double first, double second);

    void on_create() throws IOException {
        if (bare) {
            // A library belongs to one class loader, and each world has its own.
            Path copy = Files.createTempFile("bare", ".so");
            Files.copy(Path.of(Bench.library()), copy, StandardCopyOption.REPLACE_EXISTING);
            System.load(copy.toString());
            Files.delete(copy);
        }
    }

    void on_update() {
        Bench.report(bare ? sumBare() : sumServices());
    }

    private double sumBare() {
        double sum = 0;
        for (long i = 0; i < size; i++) {
            sum += larger(i, 0.5);
        }
        return sum;
    }

    private double sumServices() {
        double sum = 0;
        for (long i = 0; i < size; i++) {
            sum += Bench.larger(i, 0.5);
        }
        return sum;
    }
}
