using System.Runtime.InteropServices;
using static Troupe;

// The baseline is bare_larger, through an unmanaged function pointer. That is the cheapest call
// after which native code may call back, as a service may.
sealed unsafe class Call {
    readonly bool bare = Bench.is_bare();
    readonly long size = Bench.size();
    readonly nint library = NativeLibrary.Load(Bench.library());

    void on_update() => Bench.report(bare ? SumBare() : SumServices());

    double SumBare() {
        var larger = (delegate* unmanaged<double, double, double>)
            NativeLibrary.GetExport(library, "bare_larger");
        double sum = 0;
        for (long i = 0; i < size; i++) {
            sum += larger(i, 0.5);
        }
        return sum;
    }

    double SumServices() {
        double sum = 0;
        for (long i = 0; i < size; i++) {
            sum += Bench.larger(i, 0.5);
        }
        return sum;
    }
}
