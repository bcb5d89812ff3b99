using System;
using System.IO;
using System.Reflection;

/// <summary>Runs each public method of the test classes. Its one argument is the file that record_run wrote.</summary>
static class Runner
{
    public static byte[] Recording { get; private set; }

    public static void Check(bool holds, string what)
    {
        if (!holds) throw new Exception("expected: " + what);
    }

    public static void Throws<Expected>(string words, Action action) where Expected : Exception
    {
        try { action(); }
        catch (Expected exception)
        {
            Check(exception.Message.Contains(words), $"'{words}' in '{exception.Message}'");
            return;
        }
        Check(false, $"{typeof(Expected).Name} about {words}");
    }

    static int Main(string[] arguments)
    {
        Recording = File.ReadAllBytes(arguments[0]);
        int passed = 0, failed = 0;
        foreach (Type tests in new[] { typeof(GuardTests), typeof(MotorTests) })
        {
            foreach (MethodInfo test in tests.GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                try
                {
                    test.Invoke(null, null);
                    ++passed;
                }
                catch (TargetInvocationException exception)
                {
                    Console.WriteLine($"FAILED {test.Name}: {exception.InnerException}");
                    ++failed;
                }
            }
        }
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }
}
