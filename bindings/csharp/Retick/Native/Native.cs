#nullable enable
using System;

namespace Retick
{
    // What retick.h does not say. The rest of this class is generated from that.
    internal static unsafe partial class Native
    {
#if RETICK_STATIC || ((UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "retick";
#endif

        public partial struct Bytes
        {
            public readonly ReadOnlySpan<byte> Span => new(Data, checked((int)Size));
        }
    }
}
