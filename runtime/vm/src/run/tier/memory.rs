//! Executable memory, and calls into it. All of the native tier's `unsafe` is here.
//!
//! Machine code is not checked as it runs, so it is sound only because of these invariants.
//!
//! 1. **Code outlives its use.** An address in a [`MachineCode`]'s entries comes from its own [`Memory`], which is
//!    dropped only with it. A [`Code`] borrows that `MachineCode`, and calls no other's code.
//! 2. **Frames.** A slot is a `u16`, and the stack has a whole window of those beyond the frame that is entered. Code
//!    calls only a frame that has one too. Nothing that code calls back resizes the stack.
//! 3. **Rows and globals.** `Region::at` refuses a cell that is outside its graph's row or the globals. Code that uses a
//!    row first checks the running instance's graph, so no save can pair it with another's. The `Context` makes its
//!    pointers from checked slices, and again after each callback that could move them.
//! 4. **Lists.** Code checks each index against a length that it got with the items' address, and forgets both whenever
//!    it calls back something that could change, share or drop that list. It writes only to a list with one owner.
//! 5. **The machine's stack.** A region's size is bounded, and so is the depth of calls between regions.
//! 6. **No unwinding.** A callback that can reach the host catches its panic, which goes on once the code has returned.

#![expect(unsafe_code, reason = "Rust cannot check machine code that is made as the program runs")]

use std::{marker::PhantomData, mem::ManuallyDrop, num::NonZero, sync::atomic::Ordering};

use cranelift_codegen::{
    ir::{AbiParam, types::I64},
    settings::{self, Configurable},
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};

use super::{
    MachineCode, REFUSED,
    context::{Arguments, Context},
    translate,
};

/// All the code of one program.
pub(super) struct Memory {
    module: ManuallyDrop<JITModule>,
    function: cranelift_codegen::Context,
    builder: FunctionBuilderContext,
    size: usize,
    /// The address of what [`translate::go_between`] writes.
    pub go_between: usize,
}

/// One region's code.
#[derive(Clone, Copy)]
pub(super) struct Code<'t>(NonZero<usize>, PhantomData<&'t MachineCode>);

/// Takes the context and the [`Arguments`], and gives a packed `Exit`.
type Function = unsafe extern "C" fn(&mut Context<'_, '_>, *mut u64, u64, u64, u64) -> u64;

impl Memory {
    /// None on a processor that Cranelift does not know.
    pub fn new() -> Option<Self> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        let probes = [("enable_probestack", "true"), ("probestack_strategy", "inline")];
        for (name, value) in [("opt_level", "speed"), ("enable_verifier", verifies)].into_iter().chain(probes) {
            flags.set(name, value).ok()?;
        }
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok();
        let isa = isa.filter(|isa| isa.pointer_type() == I64 && cfg!(target_endian = "little"))?;
        let module = ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())));
        let (function, builder) = (module.make_context(), FunctionBuilderContext::new());
        let mut memory = Self { function, module, builder, size: 0, go_between: 0 };
        memory.go_between = memory.add(translate::go_between)?;
        Some(memory)
    }

    /// Compiles what `write` writes, and gives its address unless the system refuses to run it. It is a [`Function`] unless
    /// `write` gives it another signature.
    pub fn add(&mut self, write: impl FnOnce(&mut FunctionBuilder<'_>)) -> Option<usize> {
        self.module.clear_context(&mut self.function);
        let signature = &mut self.function.func.signature;
        (signature.params, signature.returns) = (vec![AbiParam::new(I64); 5], vec![AbiParam::new(I64)]);
        let mut builder = FunctionBuilder::new(&mut self.function.func, &mut self.builder);
        write(&mut builder);
        builder.seal_all_blocks();
        builder.finalize(self.module.target_config());
        let id = self.module.declare_anonymous_function(&self.function.func.signature).ok()?;
        let defined = self.module.define_function(id, &mut self.function);
        debug_assert!(!matches!(defined, Err(ModuleError::Compilation(_))), "{defined:?}\n{}", self.function.func);
        defined.ok()?;
        self.module.finalize_definitions().ok()?;
        self.size += self.function.compiled_code()?.code_buffer().len();
        Some(self.module.get_finalized_function(id).expose_provenance())
    }

    pub fn size(&self) -> usize {
        self.size
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: the module is not used again, and by invariant 1 none of its code is running or can be reached.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

impl<'t> Code<'t> {
    /// The code that starts at this instruction, if any does.
    #[inline(always)]
    pub fn of(code: &'t MachineCode, pc: u32) -> Option<Self> {
        let entry = code.entries[pc as usize].load(Ordering::Acquire);
        NonZero::new(entry).filter(|_| entry > REFUSED).map(|address| Self(address, PhantomData))
    }

    /// Runs it on the frame at the context's cursor.
    #[inline(always)]
    pub fn call(self, context: &mut Context<'_, '_>, Arguments { frame, heap_base, fuel, nesting }: Arguments) -> u64 {
        // SAFETY: the address is that of a finished `Function` (invariant 1), which keeps to the other invariants.
        unsafe {
            let function: Function = std::mem::transmute(std::ptr::with_exposed_provenance::<()>(self.0.get()));
            function(context, frame, heap_base, fuel, nesting)
        }
    }
}

/// Asks for the memory at any address to be brought into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 processor has the instruction, which neither reads nor faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
