# SPDX-License-Identifier: GPL-2.0-only WITH Linux-syscall-note

name: tlpcraft

protocol: genetlink-legacy
uapi-header: linux/tlpcraft.h
version: 1

doc: |
  Build PCIe transaction-layer packets (TLPs), and carry them out on real
  devices or on a software fabric. Every command needs CAP_SYS_ADMIN in the
  initial user namespace. The uapi header describes each member of a structure.

definitions:
  -
    name: flag
    type: flags
    doc: How to carry out a batch.
    entries:
      - keep-going
      - dry-run
      - trace
      - shared
      - force
      - malformed
      - any-tag
      - no-predict
      - data-only
      - no-remarks
  -
    name: bar-flag
    type: flags
    doc: What sort of BAR it is.
    entries:
      - memory
      - io
      - '64'
      - prefetch
      - unassigned
      - fixed
  -
    name: function-flag
    type: flags
    doc: What sort of function it is.
    entries:
      - bridge
      - express
      - virtual
      - unnumbered
      - offline
      - claimed
  -
    name: space
    type: enum
    doc: An address space.
    entries:
      - config
      - memory
      - io
  -
    name: outcome
    type: enum
    doc: How a request ended.
    entries:
      - completed
      - posted
      - dry-run
      - dropped
      - timeout
      - stalled
      - refused
  -
    name: origin
    type: enum
    doc: Where an answer came from.
    entries:
      - none
      - access
      - predicted
      - model
      - dump
  -
    name: not-sent
    type: flags
    doc: Fields that a request set, but that a CPU cannot choose.
    entries:
      - requester
      - tag
      - tc
      - ro
      - ns
      - ido
      - th
      - td
      - at
      - ph
      - st
      - pasid
      - prefixes
  -
    name: result-flag
    type: flags
    doc: Remarks on a result.
    entries:
      - claimed
      - trace-cut
      - poisoned
  -
    name: bar
    type: struct
    doc: A base address register, with its address on the bus.
    members:
      -
        name: address
        type: u64
      -
        name: size
        type: u64
      -
        name: flags
        type: u32
        enum: bar-flag
  -
    name: function
    type: struct
    doc: A function, as its target knows it.
    members:
      -
        name: index
        type: u32
      -
        name: parent
        type: u32
      -
        name: domain
        type: u32
      -
        name: id
        type: u16
      -
        name: flags
        type: u16
        enum: function-flag
      -
        name: vendor
        type: u16
      -
        name: device
        type: u16
      -
        name: class-code
        type: u32
      -
        name: config-size
        type: u16
      -
        name: max-write
        type: u16
      -
        name: max-read
        type: u16
      -
        name: secondary
        type: u8
      -
        name: subordinate
        type: u8
      -
        name: bars
        type: binary
        len: 120
        doc: Six of struct bar.
      -
        name: driver
        type: binary
        len: 32
        doc: A string, padded with zeroes.
      -
        name: path
        type: binary
        len: 128
        doc: A string, padded with zeroes.
  -
    name: access
    type: struct
    doc: One access that the CPU made, or in a dry run would make.
    members:
      -
        name: request
        type: u32
      -
        name: space
        type: u8
        enum: space
      -
        name: width
        type: u8
      -
        name: write
        type: u8
      -
        name: pad
        type: u8
      -
        name: address
        type: u64
      -
        name: value
        type: u64
      -
        name: duration-ns
        type: u32
      -
        name: clock-ns
        type: u32
  -
    name: bar-name
    type: struct
    doc: The BAR that a batch's memory and I/O requests are meant for.
    members:
      -
        name: address
        type: u64
      -
        name: index
        type: u32
      -
        name: id
        type: u16
      -
        name: vendor
        type: u16
      -
        name: device
        type: u16
      -
        name: bar
        type: u8
      -
        name: pad
        type: u8
  -
    name: cause
    type: struct
    doc: The reason for a result.
    members:
      -
        name: request
        type: u32
      -
        name: reason
        type: u16
        doc: An enum tlpcraft_reason, which says what the rest means.
      -
        name: function
        type: u16
      -
        name: domain
        type: u32
      -
        name: arg0
        type: u64
      -
        name: arg1
        type: u64
      -
        name: arg2
        type: u64
      -
        name: name
        type: binary
        len: 32
        doc: A string, padded with zeroes.
  -
    name: result
    type: struct
    doc: How a request ended.
    members:
      -
        name: request
        type: u32
      -
        name: outcome
        type: u8
        enum: outcome
      -
        name: origin
        type: u8
        enum: origin
      -
        name: status
        type: u8
      -
        name: flags
        type: u8
        enum: result-flag
      -
        name: domain
        type: u32
      -
        name: function
        type: u16
      -
        name: bar
        type: u8
      -
        name: width
        type: u8
      -
        name: accesses
        type: u16
      -
        name: not-sent
        type: u16
        enum: not-sent
      -
        name: offset
        type: u64
      -
        name: start-ns
        type: u64
      -
        name: end-ns
        type: u64
  -
    name: irq-mode
    type: enum
    doc: How a claimed function interrupts.
    entries:
      - any
      - msix
      - msi
      - intx
      - none
  -
    name: claim-flag
    type: flags
    doc: What is asked of a claim, and what is so of it.
    entries:
      - at
      - no-iommu
      - confined
      - irq-confined
      - stopped
      - reset
      - kept
  -
    name: dma-kind
    type: enum
    doc: What was blocked, or that reports were dropped.
    entries:
      - read
      - write
      - dropped
      - suspected
      - unlisted
  -
    name: claim
    type: struct
    doc: A claim, as asked for or as made.
    members:
      -
        name: address
        type: u64
      -
        name: size
        type: u64
      -
        name: serial
        type: u64
      -
        name: domain
        type: u32
      -
        name: id
        type: u16
      -
        name: vectors
        type: u16
      -
        name: flags
        type: u32
        enum: claim-flag
      -
        name: group
        type: u32
      -
        name: irq
        type: u8
        enum: irq-mode
      -
        name: dma-bits
        type: u8
      -
        name: pin
        type: u8
      -
        name: pad
        type: u8
  -
    name: interrupt
    type: struct
    doc: The interrupts of one vector.
    members:
      -
        name: count
        type: u64
      -
        name: time-ns
        type: u64
      -
        name: address
        type: u64
      -
        name: data
        type: u32
      -
        name: vector
        type: u16
      -
        name: pad
        type: u16
  -
    name: dma-fault
    type: struct
    doc: Requests that the IOMMU has blocked.
    members:
      -
        name: count
        type: u64
      -
        name: time-ns
        type: u64
      -
        name: address
        type: u64
      -
        name: requester
        type: u16
      -
        name: kind
        type: u8
        enum: dma-kind
      -
        name: pad
        type: u8

attribute-sets:
  -
    name: tlpcraft
    name-prefix: tlpcraft-a-
    attributes:
      -
        name: target
        type: string
        multi-attr: true
        doc: The host, or a fabric, by name. Only a reply repeats it.
      -
        name: domain
        type: u32
        doc: If left out, the only domain that claims the TLP.
      -
        name: flags
        type: u32
        enum: flag
      -
        name: width
        type: u8
        doc: Bytes in each MMIO access; 1, 2, 4 (the default) or 8.
      -
        name: from
        type: u32
        doc: Index of the fabric function that sends.
      -
        name: first
        type: u32
        doc: Number of the batch's first request.
      -
        name: tlp
        type: binary
        multi-attr: true
        doc: One TLP, in wire order.
      -
        name: kind
        type: string
        doc: Such as MRd.
      -
        name: field
        type: string
        multi-attr: true
        doc: Such as tag=5.
      -
        name: index
        type: u32
        doc: A function's index.
      -
        name: key
        type: string
        doc: A setting's name.
      -
        name: setting
        type: string
        multi-attr: true
        doc: KEY=VALUE. Only a reply repeats it.
      -
        name: function
        type: binary
        struct: function
        multi-attr: true
      -
        name: sent
        type: binary
        multi-attr: true
        doc: A request's u32 number, then the TLP as its target changed it.
      -
        name: completion
        type: binary
        multi-attr: true
        doc: A request's u32 number, then one of its completions.
      -
        name: access
        type: binary
        struct: access
        multi-attr: true
      -
        name: event
        type: binary
        multi-attr: true
        doc: A struct tlpcraft_event of linux/tlpcraft_fabric.h.
      -
        name: cause
        type: binary
        struct: cause
        multi-attr: true
      -
        name: result
        type: binary
        struct: result
        multi-attr: true
      -
        name: bar
        type: binary
        struct: bar-name
      -
        name: id
        type: u16
      -
        name: claim
        type: binary
        struct: claim
      -
        name: interrupt
        type: binary
        struct: interrupt
        multi-attr: true
      -
        name: dma-fault
        type: binary
        struct: dma-fault
        multi-attr: true
      -
        name: vector
        type: u32
        doc: If left out, every vector.
      -
        name: offset
        type: u32
        doc: In a claim's buffer.
      -
        name: size
        type: u32
        doc: Bytes to read there; in submit, those that a config read may go on over.
      -
        name: data
        type: binary
        doc: Bytes of a claim's buffer.
      -
        name: fd
        type: s32
        doc: A new file descriptor of the sender.
      -
        name: payload
        type: binary
        multi-attr: true
        doc: A request's u32 number, then the DWs that its completions would have carried.

operations:
  name-prefix: tlpcraft-cmd-
  list:
    -
      name: list-targets
      doc: Name the host and each live fabric.
      attribute-set: tlpcraft
      dump:
        reply:
          attributes:
            - target
    -
      name: list-functions
      doc: Describe a target's functions. Touches no hardware.
      attribute-set: tlpcraft
      dump:
        request:
          attributes:
            - target
            - id
        reply:
          attributes:
            - function
    -
      name: build
      doc: Make a TLP from fields. Nothing is sent.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - kind
            - field
            - flags
        reply:
          attributes:
            - tlp
    -
      name: submit
      doc: Carry out TLPs in order. One without a result was not started.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - tlp
            - domain
            - flags
            - width
            - from
            - first
            - bar
            - size
        reply:
          attributes:
            - sent
            - completion
            - payload
            - access
            - event
            - cause
            - result
    -
      name: get
      doc: Read one setting of a fabric's function, or all of them.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - index
            - key
        reply:
          attributes:
            - setting
    -
      name: set
      doc: Change a setting of a fabric's function.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - index
            - setting
        reply:
          attributes:
            - event
    -
      name: claim
      doc: Claim a function.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
            - claim
            - flags
        reply:
          attributes:
            - claim
            - cause
    -
      name: release
      doc: End its claim.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
        reply:
          attributes:
            - claim
            - cause
            - dma-fault
    -
      name: get-claim
      doc: Describe its claim. Touches no hardware.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
        reply:
          attributes:
            - claim
            - cause
            - dma-fault
    -
      name: take-irq
      doc: Take the interrupts and the blocked DMA that are new.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
            - vector
        reply:
          attributes:
            - claim
            - cause
            - interrupt
            - dma-fault
    -
      name: read-buffer
      doc: Read bytes of its buffer.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
            - offset
            - size
        reply:
          attributes:
            - claim
            - cause
            - data
    -
      name: write-buffer
      doc: Write bytes of its buffer.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
            - offset
            - data
        reply:
          attributes:
            - claim
            - cause
    -
      name: open-claim
      doc: Get a file for mmap(), poll() and read().
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
            - vector
        reply:
          attributes:
            - claim
            - cause
            - fd
    -
      name: watch
      doc: Get a file that, once written to, has the tracepoints report on a function.
      attribute-set: tlpcraft
      do:
        request:
          attributes:
            - target
            - domain
            - id
        reply:
          attributes:
            - index
            - cause
            - fd
