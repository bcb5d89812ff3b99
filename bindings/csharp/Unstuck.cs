using System;

namespace Unwedge
{
    /// <summary>Remembers a few places where one character stood free on firm ground, for an unstuck command.</summary>
    public sealed unsafe class Unstuck
    {
        Native.Memory places = Native.Memory.Fresh;

        /// <summary>If set, it must allow a place for the capsule's centre.</summary>
        public Predicate<Vec3> CanStand;

        /// <summary>Call it after each step, with that step's arguments.</summary>
        public void Watch(Settings settings, IBackend backend, StepInput input, StepOutput output)
        {
            if (settings == null) throw new ArgumentNullException(nameof(settings));
            output.Size = (uint)sizeof(StepOutput);
            input.ContactCount = 0;
            var raw = new Native.Input(ref input, null);
            Native.Backend table = Callbacks.Table;
            Result result;
            Callbacks.Begin(backend);
            try
            {
                fixed (Native.Settings* chosen = &settings.Raw)
                fixed (Native.Memory* memory = &places)
                    result = Native.unwedge_unstuck_watch(memory, chosen, &table, &raw, &output);
            }
            finally { Callbacks.End(); }
            Native.Check(result);
        }

        /// <summary>Where to teleport the centre of the character that is now at this one. Null if no place is left.</summary>
        public Vec3? Request(Settings settings, IBackend backend, Vec3 center)
        {
            if (settings == null) throw new ArgumentNullException(nameof(settings));
            Native.Backend table = Callbacks.Table;
            uint found;
            Result result;
            Callbacks.Begin(backend, CanStand);
            try
            {
                fixed (Native.Settings* chosen = &settings.Raw)
                fixed (Native.Memory* memory = &places)
                    result = Native.unwedge_unstuck_request(memory, chosen, &table, Callbacks.Veto, &center, &found);
            }
            finally { Callbacks.End(); }
            Native.Check(result);
            return found != 0 ? center : (Vec3?)null;
        }

        /// <summary>After a respawn, or when the level has changed.</summary>
        public void Clear() => places = Native.Memory.Fresh;
    }
}
