using System.IO;
using System.Text;
using System.Threading;
using TroupeSdk.Interop;

namespace TroupeHost;

/// <summary>Console.Out, which prints through the running world.</summary>
/// <remarks>What another thread writes waits until a script next prints or returns.</remarks>
internal sealed unsafe class Output : TextWriter {
    private const int MaxWaiting = 1 << 24;

    private static readonly Lock Gate = new();
    private static readonly StringBuilder Waiting = new();
    private static volatile bool anyWaiting;

    public override Encoding Encoding => Encoding.UTF8;

    public static void TakeOverConsole(delegate* unmanaged<byte*, int, void> writeError) {
        Console.SetOut(new Output());
        Console.SetError(new StandardError(writeError));
    }

    public override void Write(char value) => Write(value.ToString());

    public override void Write(char[] buffer, int index, int count) =>
        Write(new string(buffer, index, count));

    public override void WriteLine(string? value) => Write(value + "\n");

    public override void Write(string? value) {
        lock (Gate) {
            Waiting.Append(Waiting.Length < MaxWaiting ? value : null);
            anyWaiting = Waiting.Length != 0;
        }
        PrintWaiting();
    }

    public static void PrintWaiting() {
        if (anyWaiting && Session.Current != null) {
            Print(Session.Current);
        }
    }

    private static void Print(Runtime* runtime) {
        byte[] text;
        lock (Gate) {
            // Half of a pair waits for the other.
            int length = Waiting.Length;
            length -= length != 0 && char.IsHighSurrogate(Waiting[length - 1]) ? 1 : 0;

            text = Encoding.UTF8.GetBytes(Waiting.ToString(0, length));
            Waiting.Remove(0, length);
            anyWaiting = false;
        }

        fixed (byte* start = text) {
            if (text.Length != 0) {
                runtime->Print(runtime->Context, start, text.Length);
            }
        }
    }

    /// <summary>The console's own would take over the terminal, and SIGINT with it.</summary>
    private sealed class StandardError(delegate* unmanaged<byte*, int, void> writeError)
        : TextWriter {
        public override Encoding Encoding => Encoding.UTF8;

        public override void Write(char value) => Write(value.ToString());

        public override void WriteLine(string? value) => Write(value + "\n");

        public override void Write(string? value) {
            byte[] text = Encoding.UTF8.GetBytes(value ?? "");
            fixed (byte* start = text) {
                writeError(start, text.Length);
            }
        }
    }
}
