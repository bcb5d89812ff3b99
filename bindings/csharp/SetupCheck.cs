using System;
using System.Runtime.InteropServices;

namespace Unwedge
{
    /// <summary>For development: finds mistakes in how a game feeds one character's guard and uses its answers.</summary>
    public sealed unsafe class SetupCheck
    {
        Native.Memory seen = Native.Memory.Fresh;

        /// <summary>Call it after each step, before moving. Returns null, or once for each mistake what to change.</summary>
        public string Watch(Settings settings, IBackend backend, StepInput input, StepOutput output)
        {
            if (settings == null) throw new ArgumentNullException(nameof(settings));
            output.Size = (uint)sizeof(StepOutput);
            Native.Backend table = Callbacks.Table;
            IntPtr advice;
            Result result;
            fixed (Native.Settings* chosen = &settings.Raw)
            fixed (Native.Memory* memory = &seen)
            fixed (Contact* contacts = Native.Input.ContactsOf(ref input))
            {
                var raw = new Native.Input(ref input, contacts);
                Callbacks.Begin(backend);
                try { result = Native.unwedge_check_setup(memory, chosen, &table, &raw, &output, &advice); }
                finally { Callbacks.End(); }
            }
            Native.Check(result);
            return advice == IntPtr.Zero ? null : Marshal.PtrToStringAnsi(advice);
        }
    }
}
