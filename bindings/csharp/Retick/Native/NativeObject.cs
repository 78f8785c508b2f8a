#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Retick
{
    /// <summary>
    /// An object of the C library. Dispose frees it at once. Otherwise the collector does, as does an editor's reload.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private readonly bool isLent;

        private protected NativeObject(bool isLent = false) => this.isLent = isLent;

        ~NativeObject()
        {
            if (!isLent && Address != IntPtr.Zero)
            {
                _ = Free(Handle);
            }
        }

        /// <summary>Zero once it is disposed, or is no longer lent.</summary>
        internal IntPtr Address { get; set; }

        /// <summary>It keeps this object from the collector during a call.</summary>
        internal HandleRef Handle =>
            Address != IntPtr.Zero ? new(this, Address) : throw new ObjectDisposedException(GetType().Name);

        public void Dispose()
        {
            if (!isLent && Address != IntPtr.Zero)
            {
                int status = Free(Handle);
                Address = status == (int)ErrorCode.Misuse ? Address : IntPtr.Zero;
                Boundary.Check(status);
            }
            GC.SuppressFinalize(this);
        }

        private protected abstract int Free(HandleRef owned);

        /// <summary>For a constructor: <c>Adopt(retick_x_new(&amp;made), &amp;made)</c>.</summary>
        private protected unsafe void Adopt(int status, IntPtr* made)
        {
            Boundary.Check(status);
            Address = *made;
        }
    }
}
