using System;

namespace Unwedge
{
    /// <summary>One for each character. It holds no native memory, so there is nothing to dispose of.</summary>
    public sealed unsafe class Guard
    {
        /// <summary>The length of a saved state.</summary>
        public static readonly int StateSize = sizeof(Native.Memory);

        public readonly Settings Settings;
        internal Native.Memory State = Native.Memory.Fresh;

        public Guard(Settings settings)
        {
            if (settings == null) throw new ArgumentNullException(nameof(settings));
            Settings = settings;
        }

        /// <summary>
        /// Call it once a step, before moving the character. A number that cannot be used, such as a paused game's
        /// time of zero, gives Outcome.InvalidInput. If the backend throws, so does this, and the state is unchanged.
        /// </summary>
        public StepOutput Step(IBackend backend, StepInput input)
        {
            var output = new StepOutput { Size = (uint)sizeof(StepOutput) };
            Native.Backend table = Callbacks.Table;
            Result result;
            fixed (Native.Settings* settings = &Settings.Raw)
            fixed (Native.Memory* memory = &State)
            fixed (Contact* contacts = Native.Input.ContactsOf(ref input))
            {
                var raw = new Native.Input(ref input, contacts);
                Callbacks.Begin(backend);
                try { result = Native.unwedge_step(settings, memory, &table, &raw, &output); }
                finally { Callbacks.End(); }
            }
            if (result != Result.Value) Native.Check(result);
            return output;
        }

        /// <summary>After a teleport or a respawn: forgets every place and count.</summary>
        public void Reset()
        {
            fixed (Native.Memory* memory = &State) Native.Check(Native.unwedge_reset(memory));
        }

        /// <summary>Leaves the character alone, with no queries, for this long. Zero ends it.</summary>
        public void Suspend(float seconds)
        {
            fixed (Native.Memory* memory = &State) Native.Check(Native.unwedge_suspend(memory, seconds));
        }

        /// <summary>A new capsule, as for crouching. It changes the settings, so do not share them.</summary>
        public void Resize(float radius, float height)
        {
            fixed (Native.Settings* settings = &Settings.Raw)
            fixed (Native.Memory* memory = &State)
                Native.Check(Native.unwedge_resize(settings, memory, radius, height));
        }

        /// <summary>For rollback. The bytes are valid within one version, so keep them out of save files.</summary>
        public void SaveState(byte[] bytes)
        {
            fixed (byte* to = Sized(bytes)) fixed (Native.Memory* memory = &State) Buffer.MemoryCopy(memory, to, StateSize, StateSize);
        }

        public void LoadState(byte[] bytes)
        {
            Native.Memory loaded;
            fixed (byte* from = Sized(bytes)) Buffer.MemoryCopy(from, &loaded, StateSize, StateSize);
            Native.Memory trial = loaded;
            if (Native.unwedge_reset(&trial) != Result.Ok)
                throw new ArgumentException("These bytes are not from SaveState in this version.", nameof(bytes));
            State = loaded;
        }

        static byte[] Sized(byte[] bytes)
        {
            if (bytes?.Length != StateSize) throw new ArgumentException("A state takes Guard.StateSize bytes.", nameof(bytes));
            return bytes;
        }
    }
}
