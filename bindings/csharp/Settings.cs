using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Unwedge
{
    public enum Preset : uint { Player, Agent, Rescue, Classic }

    /// <summary>For a kind of character; guards may share one. docs/settings.md has the names.</summary>
    public sealed unsafe class Settings
    {
        internal Native.Settings Raw;

        /// <summary>The height includes both caps. Y is up and gravity is the Earth's until they are set.</summary>
        public Settings(Preset preset, float radius, float height, float unitsPerMetre = 1)
        {
            Raw.Size = (uint)sizeof(Native.Settings);
            fixed (Native.Settings* raw = &Raw) Native.Check(Native.unwedge_preset(raw, preset, radius, height, unitsPerMetre));
        }

        /// <summary>All but those with an index in brackets, such as "lookahead_cut[3]".</summary>
        public static IEnumerable<string> Names
        {
            get
            {
                for (uint i = 0; NameAt(i) != null; ++i) yield return NameAt(i);
            }
        }

        /// <summary>A switch is 0 or 1. It is the step that refuses a value out of range. Makes no garbage.</summary>
        public double this[string name]
        {
            get
            {
                byte* text = stackalloc byte[LongestName + 1];
                double value;
                fixed (Native.Settings* raw = &Raw) Native.Check(Native.unwedge_get(raw, Ascii(name, text), &value));
                return value;
            }
            set
            {
                byte* text = stackalloc byte[LongestName + 1];
                fixed (Native.Settings* raw = &Raw) Native.Check(Native.unwedge_set(raw, Ascii(name, text), value));
            }
        }

        const int LongestName = 127;

        static string NameAt(uint index) => Marshal.PtrToStringAnsi(Native.unwedge_setting_name(index));

        /// <summary>A name that is cut short or has a character replaced matches no setting.</summary>
        static byte* Ascii(string name, byte* text)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            int length = Math.Min(name.Length, LongestName);
            for (int i = 0; i < length; ++i) text[i] = (byte)(name[i] >= ' ' && name[i] <= '~' ? name[i] : '?');
            text[length] = 0;
            return text;
        }
    }
}
