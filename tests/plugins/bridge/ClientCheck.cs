// Drives the C# client against real servers: mono ClientCheck.exe COMMAND ARGUMENTS

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Shapex;

static class ClientCheck
{
    static void Main(string[] args)
    {
        // A decimal comma must not reach the JSON.
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        int logged = 0;
        var death = new TaskCompletionSource<IOException>();
        var client = new ShapexClient(args[0], args[1], _ => Interlocked.Increment(ref logged), death.SetResult);

        Expect("[\"--Cu----\"]", client.Apply("rotate", "Cu------", 1));
        Expect("[null,null]", client.Apply("cut", null));
        Expect("[\"0.5\"]", client.Apply("unruly", 0.5));
        const string Odd = "a\"\\/\n\u00e9\U0001F600";
        Expect("true", client.Apply("unruly", Odd)[0] == Odd);

        var refusal = Failure<ShapexException>(() => client.Call("run", new { program = "\nr1 = miror r1" }));
        Expect("[-32000,2]", new[] { refusal.Code, refusal.Line });
        Expect("-32600", Failure<ShapexException>(() => client.Apply("cut", new string('x', 1 << 20))).Code);

        string saved = "null";
        foreach (string expected in new[] { "[\"Cu------\",null]", "[null,\"Cu------\"]" })
        {
            var call = new { machine = "alternate", operands = new[] { "Cu------" }, state = Json.Read(saved) };
            var result = (Dictionary<string, object>)client.Call("apply", call);
            Expect(expected, result["outputs"]);
            saved = Json.Write(result["state"]);
        }

        // These print far more than a pipe holds.
        Parallel.For(0, 8000, number => Expect($"[\"{number}\"]", client.Apply("unruly", number)));

        var dying = client.CallAsync("apply", new object[] { "unruly", new[] { "die" } });
        string report = Failure<IOException>(() => dying.GetAwaiter().GetResult()).Message;
        Expect("true", report.StartsWith("shapex ended with status 7") && report.EndsWith("written"));
        Expect("true", death.Task.Result.Message == report && client.Closed && logged > 16000);
        Failure<IOException>(() => client.Call("machines"));

        var disposed = new ShapexClient(args[0], args[1], onDeath: _ => Environment.Exit(1));
        Expect("true", ((Dictionary<string, object>)disposed.Call("describe")).Keys.Contains("version"));
        disposed.Dispose();
        Failure<ObjectDisposedException>(() => disposed.Call("machines"));
        Failure<IOException>(() => new ShapexClient(args[0] + "-missing"));
        Console.WriteLine("done");
    }

    static void Expect(string json, object value)
    {
        if (Json.Write(value) != json) throw new Exception($"expected {json}, not {Json.Write(value)}");
    }

    static T Failure<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        throw new Exception($"expected a {typeof(T).Name}");
    }
}
