using System.Diagnostics;
using System.Reflection;

class Optimised {
    void on_start() {
        var settings = GetType().Assembly.GetCustomAttribute<DebuggableAttribute>();
        Console.WriteLine($"slow: {settings.IsJITOptimizerDisabled}"); // prints: slow: False
    }
}
